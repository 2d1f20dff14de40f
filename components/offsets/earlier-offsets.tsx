'use client'

import { useState, type ReactNode } from 'react'
import type { z } from 'zod'
import { LinkButton } from '@/components/ui/button'
import { callApi, type ApiResult } from '@/components/ui/call-api'
import { DiffTable } from '@/components/ui/diff-table'
import { Skeleton } from '@/components/ui/skeleton'
import { offsetsApiPath, offsetsPath } from '@/lib/contract/paths'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { earlierOffsetsSchema } from '@/lib/domain/offsets/offsets'

interface EarlierProps extends ConnectorKey {
  event: string
  /** The event rejects a request, so there is nothing to put back. */
  rejected: boolean
}

/** Fetched when it is unfolded, since not everyone who reads history may see them. */
export function EarlierOffsets({ event, rejected, ...address }: EarlierProps): ReactNode {
  const [result, setResult] = useState<ApiResult<z.infer<typeof earlierOffsetsSchema>>>()
  const id = encodeURIComponent(event)

  async function load(): Promise<void> {
    if (!result?.ok)
      setResult(await callApi(`${offsetsApiPath(address)}/earlier/${id}`, { schema: earlierOffsetsSchema }))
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
