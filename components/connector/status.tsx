import { Check, LoaderCircle } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { StatusDot } from '@/components/ui/status-dot'
import type { Tone } from '@/components/ui/tone'
import type { Connector, Health, Sync } from '@/lib/domain/connector/view'

const HEALTH_TONES: Record<Health, Tone> = {
  starting: 'info',
  running: 'success',
  degraded: 'warning',
  failed: 'danger',
  paused: 'neutral',
  stopped: 'neutral',
  unknown: 'neutral',
}

export const SYNC_TONES: Record<Sync, Tone> = {
  pending: 'info',
  synced: 'neutral',
  drifted: 'warning',
  rejected: 'danger',
  conflict: 'danger',
  frozen: 'warning',
  deleting: 'info',
  orphaned: 'warning',
  unmanaged: 'neutral',
}

export const capitalize = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase()

export function StatusWord({ tone, word }: { tone: Tone; word: string }): ReactNode {
  return (
    <span className="flex items-center gap-2 whitespace-nowrap">
      <StatusDot tone={tone} />
      {capitalize(word)}
    </span>
  )
}

type HealthProps = Pick<Connector, 'health'> & Partial<Pick<Connector, 'warning' | 'reportedState'>>

export const healthTone = ({ health, warning }: HealthProps): Tone =>
  warning && health !== 'failed' ? 'warning' : HEALTH_TONES[health]

export function HealthStatus(connector: HealthProps): ReactNode {
  return <StatusWord tone={healthTone(connector)} word={connector.reportedState ?? connector.health} />
}

export function SyncBadge({ sync }: { sync: Sync }): ReactNode {
  return (
    <Badge tone={SYNC_TONES[sync]}>
      {sync === 'synced' && <Check aria-hidden />}
      {(sync === 'pending' || sync === 'deleting') && <LoaderCircle aria-hidden className="motion-safe:animate-spin" />}
      {capitalize(sync)}
    </Badge>
  )
}
