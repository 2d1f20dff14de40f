import { declare, isHeld, type Declared } from '@/lib/adapters/records/declared'
import { eventMessage, type HistoryEvent } from '@/lib/adapters/records/history'
import { marksOf } from '@/lib/adapters/records/marks'
import type { Revision } from '@/lib/adapters/records/revision'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { isLostRace, lostRace, Problem, refuseIf } from '@/lib/base/problem'
import { authorise, authoriseOperating, readOnlyRefusal } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import { allMarks, type Marks } from '@/lib/domain/secrets/marks'
import { clusterOf, notFound, type App } from '@/lib/services/app'
import { connectorView } from '@/lib/services/read-model/connector-view'
import { requestsUnchanged } from '@/lib/services/requests/stored'
import type { Message } from '@/prisma-free-state/types'
import { QuotaQueue, type QuotaUse } from './quota-queue'

/** The one way in which a use case changes a connector: read, decide, and commit only if nothing changed meanwhile. */

const STALL_MS = 250
const MAX_TRIES = 25

/** HTTP's preconditions, with revisions for entity tags. */
export interface Precondition {
  ifMatch?: string[] | '*'
  ifNoneMatch?: string[] | '*'
}

/** The precondition that a connector is at this revision or, for null, does not exist. */
export const atRevision = (revision: string | null | undefined): Precondition =>
  revision === null ? { ifNoneMatch: '*' } : revision ? { ifMatch: [revision] } : {}

/** A name as it stood when a write was decided. */
export interface Current {
  connectorKey: ConnectorKey
  cluster: ClusterRuntime
  declared: Declared
  /** The registry's record, if it is readable. */
  record: Revision | undefined
  connector: Connector | undefined
  /** It is an outside write or tombstone that waits for an admin. */
  held: boolean
  /** Changes with every record or tombstone for the name. */
  version: string
}

function versionOf(cluster: ClusterRuntime, name: string): string {
  const { row, removed } = cluster.stored(name)
  const id = row?.kind === 'tombstone' ? row.id : row?.kind === 'record' ? row.record.revision : row?.revision
  return `${id} ${removed?.id}`
}

export function readCurrent(app: App, connectorKey: ConnectorKey): Current {
  const cluster = clusterOf(app, connectorKey.cluster)
  const declared = declare(connectorKey, cluster.stored(connectorKey.name), app.keyring)
  return {
    connectorKey,
    cluster,
    declared,
    record: declared.kind === 'absent' ? undefined : declared.record,
    connector: connectorView(app, cluster, connectorKey.name),
    held: isHeld(declared, cluster.stored(connectorKey.name).claim, cluster.settings.review),
    version: versionOf(cluster, connectorKey.name),
  }
}

export function requireConnector({ connector, connectorKey }: Current): Connector {
  if (!connector) throw notFound(connectorKey)
  return connector
}

/** Returns the connector. Throws if there is none, or if the caller may not edit it. */
export function requireEditable(caller: Caller, current: Current): Connector {
  const connector = requireConnector(current)
  authorise(caller, current.cluster.rights, 'edit', connector.team)
  return connector
}

/** Returns the connector. Throws if there is none, or if the caller may not pause, resume and restart it. */
export function requireOperable(caller: Caller, current: Current): Connector {
  const connector = requireConnector(current)
  authoriseOperating(caller, current.cluster.rights, connector)
  return connector
}

/** What a newer release wrote is never replaced by one that cannot read it. */
export function refuseIfNewer({ declared }: Current): void {
  if (declared.kind === 'frozen' && declared.newer) throw new Problem('conflict', declared.reason)
}

export function checkPrecondition({ connector, connectorKey }: Current, { ifMatch, ifNoneMatch }: Precondition): void {
  const revision = connector?.revision ?? null
  const matches = (tags: string[] | '*'): boolean => revision !== null && (tags === '*' || tags.includes(revision))
  if (ifNoneMatch && matches(ifNoneMatch)) {
    const message = `A connector named "${connectorKey.name}" already exists on ${connectorKey.cluster}.`
    throw new Problem('stale', message, [{ key: 'name', message }])
  }
  if (ifMatch && !matches(ifMatch)) {
    const by = connector?.changedBy ? ` by ${connector.changedBy}` : ''
    throw new Problem('stale', `"${connectorKey.name}" was ${revision ? 'changed' : 'deleted'}${by} since you read it.`)
  }
}

/** Even an answer that writes nothing, such as "unchanged" or 412, has to rest on the end of the log. */
export async function catchUp(app: App, cluster: ClusterRuntime): Promise<void> {
  try {
    await Promise.all([cluster.registry, app.control].map((table) => table.readToEnd({ timeoutMs: STALL_MS })))
  } catch {
    // A dead writer may have left a transaction open. Taking the fence aborts it.
    await app.writer.write({ locks: [], check: () => undefined, messages: [] })
  }
}

/** What a use case wants to write, and what it read to decide so. */
export interface Decided {
  current: Current
  messages: Message[]
  /** A further condition, on what was read from control. */
  holds?: () => boolean
  /** Given if the messages save a config that a quota may bind. */
  quota?: QuotaUse
  /** Throws if what the messages store no longer fits a limit on memory. */
  requireRoom?: () => void
}

const quotaQueues = new WeakMap<App['writer'], QuotaQueue>()

/** Commits all the messages together, if every name is still as it was read and the quotas still have room. */
export async function commitAll(app: App, decided: Decided[]): Promise<void> {
  for (const { current } of decided) refuseIf('forbidden', readOnlyRefusal(current.cluster.rights))
  const stands = ({ current, holds }: Decided): boolean =>
    versionOf(current.cluster, current.connectorKey.name) === current.version && holds?.() !== false
  if (!quotaQueues.has(app.writer)) quotaQueues.set(app.writer, new QuotaQueue())
  const uses = decided.flatMap(({ quota }) => quota ?? [])
  const queued = quotaQueues.get(app.writer)!.join(uses, () => decided.every(stands))
  return app.writer
    .write({
      locks: decided.map(({ current: { connectorKey } }) => `${connectorKey.cluster}/${connectorKey.name}`),
      check() {
        if (!queued.passes()) throw lostRace()
        for (const { requireRoom } of decided) requireRoom?.()
      },
      messages: decided.flatMap(({ messages }) => messages),
    })
    .finally(queued.leave)
}

/** The name's requests have to be unchanged too, since a deletion or release closes them. */
export const commit = (app: App, current: Current, messages: Message[]): Promise<void> =>
  commitAll(app, [{ current, messages, holds: requestsUnchanged(app, current.connectorKey) }])

/**
 * Runs `decide` against the name's current state, and again whenever its commit loses a race. A caller who gave
 * `If-Match` then fails its precondition; anyone else is judged afresh against what won.
 */
export async function change<Result>(
  app: App,
  connectorKey: ConnectorKey,
  decide: (current: Current) => Promise<Result>,
): Promise<Result> {
  await catchUp(app, clusterOf(app, connectorKey.cluster))
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    try {
      return await decide(readCurrent(app, connectorKey))
    } catch (error) {
      if (!isLostRace(error)) throw error
    }
  }
  throw new Problem('unavailable', `"${connectorKey.name}" is being changed too often for this write to get through.`)
}

/** A revision as it may be copied into a topic: whatever it holds in clear, and is secret today, is sealed first. */
export function sealed(
  app: App,
  { connectorKey, cluster }: Current,
  revision: Revision,
  laterMarks: Marks = [],
): Revision {
  const { config, author } = revision
  const marks = allMarks(revision.markedSecret, marksOf(cluster.stored(connectorKey.name)), laterMarks)
  const secretKeys = cluster.plugins[author === null ? 'secretKeys' : 'knownSecretKeys'](config, marks)
  return { ...revision, config: app.keyring.sealConfig(connectorKey, config, secretKeys) }
}

export type EventNotes = Pick<HistoryEvent, 'action' | 'comment' | 'approver' | 'approverComment' | 'request'>

/** The history event of a write, from the current record to `after`. */
export function audit(
  app: App,
  caller: Caller,
  current: Current,
  event: EventNotes & Pick<HistoryEvent, 'after'>,
): Message {
  return eventMessage(app.topics.history, {
    ...current.connectorKey,
    actor: caller,
    before: current.record ? sealed(app, current, current.record, event.after?.markedSecret) : null,
    ...event,
  })
}
