import { useEffect, useState } from 'react'
import { callApi } from '@/components/ui/call-api'
import { connectorApiPath } from '@/lib/contract/paths'
import { lagViewSchema, type LagView } from '@/lib/contract/schemas/lag'
import type { ConnectorKey } from '@/lib/domain/connector/key'

/** Asks again as often as the server samples, while the tab is visible. */
export function useLag(connector: ConnectorKey, initial: LagView): LagView {
  const [lag, setLag] = useState(initial)
  const path = `${connectorApiPath(connector)}/lag`
  const { sampleSeconds } = initial

  useEffect(() => {
    let request: AbortController | undefined
    async function read(): Promise<void> {
      if (document.hidden || request) return
      const { signal } = (request = new AbortController())
      const deadline = AbortSignal.any([signal, AbortSignal.timeout(10_000)])
      const result = await callApi(path, { schema: lagViewSchema, signal: deadline })
      request = undefined
      if (signal.aborted) return
      if (result.ok) return setLag(result.data)
      const problem = result.problem.status === 0 ? 'Patchbay did not answer.' : result.problem.detail
      setLag((last) => ({ ...last, total: null, partitions: [], problem }))
    }
    const timer = setInterval(read, sampleSeconds * 1000)
    document.addEventListener('visibilitychange', read)
    return () => {
      clearInterval(timer)
      document.removeEventListener('visibilitychange', read)
      request?.abort()
    }
  }, [path, sampleSeconds])

  return lag
}
