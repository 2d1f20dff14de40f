import type { ReactNode } from 'react'
import { Alert } from '@/components/ui/alert'
import { isFailing } from '@/lib/domain/connector/health'
import type { Connector, Sync } from '@/lib/domain/connector/view'
import { WARNING_LABELS } from '@/lib/domain/connector/warning'
import { SettleLink } from './settle-link'
import { SYNC_TONES } from './status'

const NOTICES: Partial<Record<Sync, { title: string; advice: string }>> = {
  drifted: {
    title: 'Kafka Connect differs from the registry',
    advice:
      'Restore what the registry has, or accept the change, under Differences. A pause or stop is never undone for you.',
  },
  rejected: {
    title: 'Kafka Connect rejected this config',
    advice: 'It is saved but not in effect, and any earlier config stays in place. Edit it to fix the cause.',
  },
  conflict: {
    title: 'Another connector has this name in Kafka Connect',
    advice:
      'Patchbay did not create that one, and leaves it alone. Ask an admin to settle which of the two should stay.',
  },
  frozen: {
    title: 'This name is frozen',
    advice:
      'Patchbay cannot use its registry record, so whatever runs in Kafka Connect is left as it is until a valid record replaces it. You can still pause or stop it.',
  },
  deleting: {
    title: 'This connector is being deleted',
    advice: 'It has left the registry, and stays listed until Kafka Connect confirms that it is gone.',
  },
  orphaned: {
    title: 'This connector is orphaned',
    advice: 'It stays in Kafka Connect until an admin restores, releases or deletes it.',
  },
  unmanaged: {
    title: 'Patchbay does not manage this connector',
    advice: 'It was created directly in Kafka Connect. Patchbay shows it, and never changes or deletes it.',
  },
}

export function Notice({
  connector: { cluster, sync, health, message, warning: gravest, warnings },
}: {
  connector: Connector
}): ReactNode {
  const notice = NOTICES[sync]
  if (notice)
    return (
      <Alert tone={SYNC_TONES[sync]} title={notice.title} action={<SettleLink cluster={cluster} sync={sync} />}>
        {message && <p>{message}</p>}
        <p>{notice.advice}</p>
      </Alert>
    )
  if (!message) return null
  // A warning about records has a notice of its own.
  const warning = warnings.some(({ kind }) => WARNING_LABELS[kind] === gravest) ? null : gravest
  return (
    <Alert
      tone={health === 'failed' ? 'danger' : health === 'degraded' || warning ? 'warning' : 'info'}
      title={isFailing(health) && warning}
    >
      {message}
    </Alert>
  )
}
