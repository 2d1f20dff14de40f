import { useEffect, useState } from 'react'
import { callApi, type ApiResult } from '@/components/ui/call-api'
import { offsetsApiPath } from '@/lib/contract/paths'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { offsetsViewSchema, type OffsetsView } from '@/lib/domain/offsets/offsets'

interface Offsets {
  result?: ApiResult<OffsetsView>
  loading: boolean
  reload: () => void
}

/** Reads on arrival, on request, and when `stamp` changes. It never polls. */
export function useOffsets(address: ConnectorKey, stamp: string): Offsets {
  const path = offsetsApiPath(address)
  const [round, setRound] = useState(0)
  const [answer, setAnswer] = useState<{ key: string; result: ApiResult<OffsetsView> }>()
  const key = `${stamp} ${round}`

  useEffect(() => {
    const abort = new AbortController()
    void callApi(path, { schema: offsetsViewSchema, signal: abort.signal }).then((result) => {
      if (!abort.signal.aborted) setAnswer({ key, result })
    })
    return () => abort.abort()
  }, [path, key])

  return { result: answer?.result, loading: answer?.key !== key, reload: () => setRound((count) => count + 1) }
}
