'use client'

import { Hourglass, MoveRight, TrendingDown, TrendingUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { Panel } from '@/components/ui/panel'
import { SampleChart } from '@/components/ui/sample-chart'
import type { LagView } from '@/lib/contract/schemas/lag'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { formatCount } from './format-count'
import { PartitionTable } from './partition-table'
import { useLag } from './use-lag'

const TRENDS = {
  growing: { word: 'Growing', tone: 'warning', Icon: TrendingUp },
  steady: { word: 'Steady', tone: 'neutral', Icon: MoveRight },
  shrinking: { word: 'Shrinking', tone: 'success', Icon: TrendingDown },
  unknown: { word: 'No trend yet', tone: 'neutral', Icon: Hourglass },
} as const

export function LagPanel({ initial, ...connector }: ConnectorKey & { initial: LagView }): ReactNode {
  const { group, total, trend, samples, partitions, problem } = useLag(connector, initial)
  const { word, tone, Icon } = TRENDS[trend]
  const uncounted = partitions.filter(({ lag }) => lag === null).length
  return (
    <Panel
      flush
      title="Lag"
      description={<span className="wrap-anywhere">Offsets that the group {group} has yet to commit</span>}
      actions={
        total !== null && (
          <Badge tone={tone}>
            <Icon aria-hidden />
            {word}
          </Badge>
        )
      }
    >
      <div className="grid items-center gap-x-6 gap-y-3 p-4 sm:grid-cols-[minmax(9rem,auto)_1fr] sm:p-5">
        <dl>
          <dt className="text-[13px] text-muted">Total</dt>
          <dd className="text-2xl font-semibold tracking-tight tabular-nums">
            {total === null ? 'Unknown' : `${uncounted > 0 ? 'At least ' : ''}${formatCount(total)}`}
          </dd>
        </dl>
        <SampleChart
          label="Total lag"
          samples={samples.map(({ at, total: value }) => ({ at, value }))}
          format={formatCount}
        />
        {(problem || uncounted > 0) && (
          <p className="text-[13px] wrap-anywhere text-muted sm:col-span-2">
            {problem ??
              `The total leaves out ${uncounted === 1 ? 'one partition' : `${uncounted} partitions`} with no commit yet, since this sink does not begin at the start.`}
          </p>
        )}
      </div>
      {partitions.length > 0 && <PartitionTable partitions={partitions} />}
    </Panel>
  )
}
