import { useEffect, useRef, useState } from 'react'
import type { z } from 'zod'
import { callApi } from '@/components/ui/call-api'
import { useChanges } from './live'

const RETRY_MS = 2000

/**
 * The API's answer at `path`, read again whenever anything may have changed. It is for what every page shows, since
 * refreshing the route would disturb a form.
 */
export function useLiveAnswer<T>(path: string, schema: z.ZodType<T>, initial: T): T {
  const [answer, setAnswer] = useState(initial)
  const reading = useRef<AbortController>(undefined)

  async function read(signal: AbortSignal): Promise<void> {
    const result = await callApi(path, { schema, signal })
    if (signal.aborted) return
    if (result.ok) return setAnswer(result.data)
    // The change is not announced twice, so a read that was lost on its way is made again.
    const { status } = result.problem
    if (status < 400 || status >= 500) setTimeout(() => read(signal), RETRY_MS)
  }

  useChanges((changed) => {
    if (changed !== 'all') return
    reading.current?.abort()
    reading.current = new AbortController()
    void read(reading.current.signal)
  })
  useEffect(() => () => reading.current?.abort(), [])

  return answer
}
