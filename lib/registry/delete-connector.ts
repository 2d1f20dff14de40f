import { requireAdmin } from '@/lib/connector/access'
import type { Caller } from '@/lib/connector/caller'
import { Problem } from '@/lib/connector/problem'
import type { Message } from '@/prisma-free-state/types'
import { notFound, type App, type Place } from './app'
import { removalMessages } from './registry-messages'
import {
  audit,
  change,
  checkPrecondition,
  commit,
  refuseIfNewer,
  type Current,
  type EventNotes,
  type Precondition,
} from './write'

export interface Deletion extends Precondition {
  comment?: string
}

export function deletionMessages(app: App, caller: Caller, current: Current, notes: EventNotes): Message[] {
  const { cluster, place } = current
  const last = current.record ?? cluster.stored(place.name).claim?.record
  return [
    ...removalMessages(app, current, last, { order: 'delete', author: caller.name }),
    audit(app, caller, { ...current, record: last }, { ...notes, after: null }),
  ]
}

export async function deleteConnector(app: App, caller: Caller, place: Place, deletion: Deletion): Promise<void> {
  requireAdmin(caller)
  await change(app, place, async (current) => {
    const { connector } = current
    if (connector?.sync === 'unmanaged') {
      throw new Problem('conflict', `Patchbay does not manage "${place.name}", and so never deletes it.`)
    }
    checkPrecondition(current, deletion)
    if (!connector) throw notFound(place)
    if (connector.sync === 'deleting') return
    refuseIfNewer(current)

    await commit(app, current, deletionMessages(app, caller, current, { action: 'delete', comment: deletion.comment }))
  })
}
