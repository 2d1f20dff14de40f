import { seenOf, type Seen } from '@/lib/adapters/records/status'
import { notAttempted, Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { DriftKind } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { driftKindOf } from '@/lib/services/read-model/connector-detail'
import { checkPrecondition, requireEditable, type Current, type Precondition } from '@/lib/services/write/commit'

export interface DriftChoice extends Precondition {
  /** The drift that the caller saw. A choice about a config must not lift a pause, nor order a deletion. */
  kind?: DriftKind
  comment?: string
}

/** The drift that a caller is about to accept or undo. Throws if they may not, or if it has changed. */
export function requireDrift(
  app: App,
  caller: Caller,
  current: Current,
  choice: DriftChoice,
): { kind: DriftKind; seen: Seen } {
  const { connectorKey, cluster } = current
  const connector = requireEditable(caller, current)
  checkPrecondition(current, choice)

  const seen = seenOf(app.status, connectorKey.cluster, connectorKey.name)
  const kind = driftKindOf(connector, seen)
  if (!kind || !seen)
    throw new Problem('conflict', `"${connectorKey.name}" is ${connector.sync}, so it has no drift to settle.`)
  if (kind !== (choice.kind ?? kind)) throw changedAgain(connectorKey.name)
  const { condition, message } = describeCluster(app, cluster)
  if (condition !== 'ok') throw notAttempted(`The drift shown may be out of date. ${message}`)
  return { kind, seen }
}

export const changedAgain = (name: string): Problem =>
  new Problem('conflict', `"${name}" has changed again in Kafka Connect. Look at what differs, and choose again.`)
