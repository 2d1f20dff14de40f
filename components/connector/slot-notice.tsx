import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { IDLE_SLOT, slotOf } from '@/lib/domain/catalog/warnings/replication-slot'
import type { ConnectorDetail } from '@/lib/domain/connector/view'

const IDLE = new Set<string | null>(['paused', 'stopped', 'failed'])

export function SlotNotice({ connector: { config, state, health } }: { connector: ConnectorDetail }): ReactNode {
  const slot = slotOf(config)
  if (!slot || !(IDLE.has(state) || IDLE.has(health))) return null
  return (
    <Alert tone="warning" title={`The replication slot "${slot.name}" can fill the database's disk`}>
      <p>{IDLE_SLOT}</p>
      <p>Get it running soon, or have the slot dropped, which loses the changes that it has not read.</p>
    </Alert>
  )
}
