import { useEffect, useState } from 'react'
import { callApi, type ApiResult } from '@/components/ui/call-api'
import { revivalSchema, type Revival } from '@/lib/contract/schemas/history'

/** What a rollback or restore with this body would do. Undefined until that is known. */
export function useRevival(path: string, body: object): ApiResult<Revival> | undefined {
  const asked = JSON.stringify({ ...body, dryRun: true })
  const [answer, setAnswer] = useState<{ asked: string; result: ApiResult<Revival> }>()
  useEffect(() => {
    const stale = new AbortController()
    void callApi(path, { method: 'POST', body: JSON.parse(asked), schema: revivalSchema, signal: stale.signal }).then(
      (result) => stale.signal.aborted || setAnswer({ asked, result }),
    )
    return () => stale.abort()
  }, [path, asked])
  return answer?.asked === asked ? answer.result : undefined
}
