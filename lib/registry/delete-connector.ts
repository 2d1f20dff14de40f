import { requireAdmin } from '@/lib/connector/access'
import type { Caller } from '@/lib/connector/caller'
import { Problem } from '@/lib/connector/problem'
import { removedKey, type Removed } from '@/lib/records/control'
import { tombstoneMessage } from '@/lib/records/registry'
import { FORMAT, randomId } from '@/lib/records/revision'
import type { Message } from '@/prisma-free-state/types'
import { notFound, type App, type Place } from './app'
import {
  audit,
  change,
  checkPrecondition,
  commit,
  refuseIfNewer,
  sealed,
  type Current,
  type EventNotes,
  type Precondition,
} from './write'

export interface Deletion extends Precondition {
  comment?: string
}

/** The tombstone and, since tombstones expire, an order that lasts until the worker has carried it out. */
export function deletionMessages(app: App, caller: Caller, current: Current, notes: EventNotes): Message[] {
  const { cluster, place } = current
  const last = current.record ?? cluster.stored(place.name).claim?.record
  const removed: Removed = {
    format: FORMAT,
    id: randomId(),
    order: 'delete',
    at: Date.now(),
    author: caller.name,
    offset: cluster.stored(place.name).row?.offset ?? null,
    recordAt: cluster.stored(place.name).row?.at,
    record: last ? sealed(app, current, last) : null,
  }
  return [
    { topic: app.topics.control, key: removedKey(place.cluster, place.name), value: JSON.stringify(removed) },
    tombstoneMessage(cluster.registry.topic, place.name, removed),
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
