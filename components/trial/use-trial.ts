import { useEffect, useRef, useState } from 'react'
import type { ApiProblem, ApiResult } from '@/components/ui/call-api'
import type { Pasted, Trial } from '@/lib/contract/schemas/trial'

export type TrialCall = (records: Pasted | undefined, signal: AbortSignal) => Promise<ApiResult<Trial>>

export interface Trying {
  running: boolean
  /** The last one that ended. It stays while the next runs. */
  trial?: Trial
  problem?: ApiProblem
  /** What has been typed as records, one value on each line. */
  pasted: string
  setPasted: (text: string) => void
  /** Resolves to undefined if it was cancelled. */
  start: (call: TrialCall) => Promise<ApiResult<Trial> | undefined>
  cancel: () => void
}

/** JSON that is spread over several lines is one record. */
export function pastedRecords(text: string): Pasted | undefined {
  if (!text.trim()) return undefined
  const isOneDocument = /^\s*[{[]\s*\n/.test(text)
  return (isOneDocument ? [text.trim()] : text.split(/\r?\n/).filter((line) => line.trim())).map((value) => ({ value }))
}

/** One trial at a time. Closing its request cancels it, as leaving the page does. */
export function useTrial(): Trying {
  const [state, setState] = useState<Pick<Trying, 'running' | 'trial' | 'problem'>>({ running: false })
  const [pasted, setPasted] = useState('')
  const request = useRef<AbortController>(null)
  useEffect(() => () => request.current?.abort(), [])

  async function start(call: TrialCall): Promise<ApiResult<Trial> | undefined> {
    request.current?.abort()
    const { signal } = (request.current = new AbortController())
    setState(({ trial }) => ({ running: true, trial }))
    const result = await call(pastedRecords(pasted), signal)
    if (signal.aborted) return undefined
    setState({ running: false, ...(result.ok ? { trial: result.data } : { problem: result.problem }) })
    return result
  }
  function cancel(): void {
    request.current?.abort()
    setState(({ trial }) => ({ running: false, trial }))
  }
  return { ...state, pasted, setPasted, start, cancel }
}
