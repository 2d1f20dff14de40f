'use client'

import { Activity, CircleAlert, Minus, TriangleAlert, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTraffic } from '@/components/traffic/use-traffic'
import { cn } from '@/components/ui/cn'
import { RelativeTime } from '@/components/ui/relative-time'
import { TONE_TEXT, TONE_TINT, type Tone } from '@/components/ui/tone'
import type { TrafficView } from '@/lib/contract/schemas/traffic'
import type { Connector } from '@/lib/domain/connector/view'
import { movementOf } from './movement'

const ICONS: Partial<Record<Tone, LucideIcon>> = { success: Activity, warning: TriangleAlert, danger: CircleAlert }

type HeadlineProps = Pick<Connector, 'cluster' | 'name' | 'health' | 'warning' | 'warnings'> & { initial: TrafficView }

export function Headline({ initial, ...connector }: HeadlineProps): ReactNode {
  const traffic = useTraffic(connector, initial)
  const { tone, state, trouble } = movementOf(connector, traffic)
  const Icon = ICONS[tone] ?? Minus
  return (
    <div role="group" aria-label="Data" className="flex items-center gap-3.5 border-b px-4 py-4 sm:px-5">
      <span
        className={cn('grid size-9 shrink-0 place-items-center rounded-full border', TONE_TINT[tone], TONE_TEXT[tone])}
      >
        <Icon aria-hidden className="size-4.5" />
      </span>
      <p className="min-w-0 text-base font-semibold tracking-tight tabular-nums sm:text-lg">
        {state}
        <span className="text-warning">{trouble}</span>.{' '}
        <span className="text-sm font-normal tracking-normal text-muted max-sm:block sm:ml-1">
          {traffic.lastRecordAt ? (
            <>
              The last record moved <RelativeTime time={traffic.lastRecordAt} />.
            </>
          ) : (
            traffic.perSecond === 0 && 'Patchbay has not seen a record move.'
          )}
        </span>
      </p>
    </div>
  )
}
