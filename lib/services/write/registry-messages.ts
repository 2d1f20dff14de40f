import type { Adoption } from '@/lib/adapters/records/adoption'
import { removedKey, type Removed } from '@/lib/adapters/records/control'
import { recordMessage, tombstoneMessage } from '@/lib/adapters/records/registry'
import { nextSequence } from '@/lib/adapters/records/replay'
import { FORMAT, randomId, type Revision } from '@/lib/adapters/records/revision'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import type { Message } from '@/prisma-free-state/types'
import { audit, sealed, type Current, type EventNotes } from './commit'

/** What a use case writes to a registry: signed, and with the name's next sequence. */

const sequenceAfter = ({ cluster, connectorKey }: Current): number => nextSequence(cluster.stored(connectorKey.name))

export function nextRecord(current: Current, revision: Revision, adopts?: Adoption): Message {
  const { cluster, connectorKey } = current
  const record = { ...revision, sequence: sequenceAfter(current) }
  return recordMessage(cluster.registry.topic, cluster.signer, connectorKey.name, record, adopts)
}

/** A new revision and its history event. */
export function revisionMessages(
  app: App,
  caller: Caller,
  current: Current,
  event: EventNotes & { after: Revision },
): Message[] {
  return [nextRecord(current, event.after), audit(app, caller, current, event)]
}

const orderMessage = (app: App, { cluster, name }: ConnectorKey, order: Removed | null): Message => ({
  topic: app.topics.control,
  key: removedKey(cluster, name),
  value: order && JSON.stringify(order),
})

/** Removes an earlier order to delete or release the name, if there is one. */
export const orderWithdrawal = (app: App, { cluster, connectorKey }: Current): Message[] =>
  cluster.stored(connectorKey.name).removed ? [orderMessage(app, connectorKey, null)] : []

export function nextTombstone(current: Current, order: Pick<Removed, 'id' | 'order' | 'author'>): Message {
  const { cluster, connectorKey } = current
  const sequence = sequenceAfter(current)
  return tombstoneMessage(cluster.registry.topic, cluster.signer, connectorKey.name, { ...order, sequence })
}

/** The tombstone and, since tombstones expire, an order that lasts until the worker has carried it out. */
export function removalMessages(
  app: App,
  current: Current,
  last: Revision | undefined,
  order: Pick<Removed, 'order' | 'author' | 'approver'>,
): Message[] {
  const { cluster, connectorKey } = current
  const { row } = cluster.stored(connectorKey.name)
  const removed: Removed = {
    format: FORMAT,
    id: randomId(),
    ...order,
    at: Date.now(),
    offset: row?.offset ?? null,
    recordAt: row?.at,
    sequence: sequenceAfter(current),
    record: last ? sealed(app, current, last) : null,
  }
  return [orderMessage(app, connectorKey, removed), nextTombstone(current, removed)]
}
