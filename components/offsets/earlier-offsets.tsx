'use client'

import { useState, type ReactNode } from 'react'
import { LinkButton } from '@/components/ui/button'
import { callApi, type ApiResult } from '@/components/ui/call-api'
import { DiffTable } from '@/components/ui/diff-table'
import { Skeleton } from '@/components/ui/skeleton'
import type { RouteData } from '@/lib/contract/client'
import { offsetsPath } from '@/lib/contract/paths'
import { offsetRoutes } from '@/lib/contract/routes/offsets'
import type { ConnectorKey } from '@/lib/domain/connector/key'

interface EarlierProps extends ConnectorKey {
  event: string
  /** The event rejects a request, so there is nothing to put back. */
  rejected: boolean
}

/** Fetched when it is unfolded, since not everyone who reads history may see them. */
export function EarlierOffsets({ event, rejected, ...address }: EarlierProps): ReactNode {
  const [result, setResult] = useState<ApiResult<RouteData<typeof offsetRoutes.getEarlierOffsets>>>()
  const id = encodeURIComponent(event)

  async function load(): Promise<void> {
    if (!result?.ok) setResult(await callApi(offsetRoutes.getEarlierOffsets, { params: { ...address, event } }))
  }

  return (
    <details className="space-y-2">
      <summary onClick={load} className="w-fit cursor-pointer rounded-sm text-[13px] text-muted hover:text-fg">
        {rejected ? 'Rejected offsets' : 'Earlier offsets'}
      </summary>
      {!result && <Skeleton className="h-16" />}
      {result && !result.ok && <p className="text-[13px] text-muted">{result.problem.detail}</p>}
      {result?.ok && (
        <>
          <div className="overflow-hidden rounded-lg border">
            <DiffTable changes={result.data.offsets} keyLabel="Partition" />
          </div>
          {!rejected && (
            <LinkButton size="sm" href={`${offsetsPath(address)}?restore=${id}`}>
              Put back the earlier offsets
            </LinkButton>
          )}
        </>
      )}
    </details>
  )
}
