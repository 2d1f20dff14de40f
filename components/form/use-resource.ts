import { useEffect, useState } from 'react'
import type { z } from 'zod'
import { callApi } from '@/components/ui/call-api'

export interface Resource<T> {
  data?: T
  problem?: string
}

/** Reads a path of the API, after `delay` milliseconds. The former answer stays until the next one comes. */
export function useResource<T>(path: string | undefined, schema: z.ZodType<T>, delay = 0): Resource<T> {
  const [resource, setResource] = useState<Resource<T>>({})
  useEffect(() => {
    if (!path) return
    const request = new AbortController()
    const timer = setTimeout(async () => {
      const result = await callApi(path, { schema, signal: request.signal })
      if (!request.signal.aborted) setResource(result.ok ? { data: result.data } : { problem: result.problem.detail })
    }, delay)
    return () => {
      clearTimeout(timer)
      request.abort()
    }
  }, [path, schema, delay])
  return resource
}
