'use client'

import type { ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { useApi } from '@/components/ui/use-api'
import { recordRoutes } from '@/lib/contract/routes/records'
import type { ConnectorKey } from '@/lib/domain/connector/key'

/** A failed task's messages are fetched only on request, since they may quote a record and each look is audited. */
export function FullTrace({ cluster, name, task }: ConnectorKey & { task: number }): ReactNode {
  const { data, error, refetch } = useApi(recordRoutes.getTraces, { params: { cluster, name } }, { enabled: false })
  const full = data?.items.find((item) => item.task === task)
  return (
    <div className="space-y-2">
      <Button size="sm" onClick={() => refetch()}>
        Show the full message
      </Button>
      <div role="status" className="space-y-2 text-[13px] text-muted empty:hidden">
        {error?.detail ?? (data && !full && 'Kafka Connect no longer reports this failure.')}
        {full && !error && <p className="font-mono text-xs wrap-anywhere text-danger">{full.cause}</p>}
      </div>
      {full && !error && (
        <pre tabIndex={0} className="max-h-96 overflow-auto rounded-lg border bg-canvas p-3 text-xs leading-5">
          {full.trace}
        </pre>
      )}
    </div>
  )
}
