'use client'

import type { ReactNode } from 'react'
import { LinkButton } from '@/components/ui/button'
import { DiffTable } from '@/components/ui/diff-table'
import { Skeleton } from '@/components/ui/skeleton'
import { useApi } from '@/components/ui/use-api'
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
  const { data, error, refetch } = useApi(
    offsetRoutes.getEarlierOffsets,
    { params: { ...address, event } },
    { enabled: false },
  )
  const id = encodeURIComponent(event)

  return (
    <details className="space-y-2">
      <summary
        onClick={() => data || refetch()}
        className="w-fit cursor-pointer rounded-sm text-[13px] text-muted hover:text-fg"
      >
        {rejected ? 'Rejected offsets' : 'Earlier offsets'}
      </summary>
      {!data && !error && <Skeleton className="h-16" />}
      {error && <p className="text-[13px] text-muted">{error.detail}</p>}
      {data && (
        <>
          <DiffTable framed changes={data.offsets} keyLabel="Partition" />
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
