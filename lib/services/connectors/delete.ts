import type { Revision } from '@/lib/adapters/records/revision'
import { Problem } from '@/lib/base/problem'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { notFound, type App } from '@/lib/services/app'
import { closeRequests } from '@/lib/services/requests/close'
import {
  audit,
  change,
  checkPrecondition,
  commit,
  refuseIfNewer,
  type Current,
  type EventNotes,
  type Precondition,
} from '@/lib/services/write/commit'
import { removalMessages } from '@/lib/services/write/registry-messages'
import type { Message } from '@/prisma-free-state/types'

/** A pause or stop that was made directly in Connect is kept for a restore too, which would otherwise move records. */
function asItRan({ connector }: Current, last: Revision): Revision {
  const health = connector?.sync === 'synced' || connector?.sync === 'drifted' ? connector.health : undefined
  return last.state === 'running' && (health === 'paused' || health === 'stopped') ? { ...last, state: health } : last
}

export function deletionMessages(app: App, caller: Caller, current: Current, notes: EventNotes): Message[] {
  const { cluster, connectorKey } = current
  const last = current.record ?? cluster.stored(connectorKey.name).claim?.record
  const { approver, request } = notes
  const order = { order: 'delete', author: caller.name, approver: approver?.name } as const
  return [
    ...removalMessages(app, current, last && asItRan(current, last), order),
    ...closeRequests(app, approver ?? caller, connectorKey, 'delete', request),
    audit(app, caller, { ...current, record: last }, { ...notes, after: null }),
  ]
}

export async function deleteConnector(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  deletion: Precondition & { comment?: string },
): Promise<void> {
  requireAdmin(caller)
  await change(app, connectorKey, async (current) => {
    const { connector } = current
    if (connector?.sync === 'unmanaged') {
      throw new Problem('conflict', `Patchbay does not manage "${connectorKey.name}", and so never deletes it.`)
    }
    checkPrecondition(current, deletion)
    if (!connector) throw notFound(connectorKey)
    if (connector.sync === 'deleting') return
    refuseIfNewer(current)

    await commit(app, current, deletionMessages(app, caller, current, { action: 'delete', comment: deletion.comment }))
  })
}
