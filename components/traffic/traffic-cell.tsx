import type { ReactNode } from 'react'
import { RelativeTime } from '@/components/ui/relative-time'
import type { TrafficSummary } from '@/lib/contract/schemas/traffic'
import { formatRate } from './format-rate'

export function TrafficCell({ perSecond, lastRecordAt }: TrafficSummary): ReactNode {
  return (
    <>
      <p className={perSecond ? 'font-medium' : 'text-muted'}>{formatRate(perSecond)}</p>
      {lastRecordAt && (
        <p className="truncate text-xs text-muted">
          <span className="sr-only">Last record </span>
          <RelativeTime time={lastRecordAt} />
        </p>
      )}
    </>
  )
}
