import type { Revision } from '@/lib/adapters/records/revision'
import { seenOf, type Note, type Seen } from '@/lib/adapters/records/status'
import { refusalsFor } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { rootCause } from '@/lib/domain/failures/trace'
import { clusterOf, notFound, type App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { autoRestartOf, driftKindOf, quietOf } from '@/lib/services/read-model/connector-detail'
import { withClusterCondition, connectorView, shownConfig } from '@/lib/services/read-model/connector-view'
import { hideChanges } from '@/lib/services/read-model/past-secrets'
import type { Current } from '@/lib/services/write/commit'

type SeenInstance = NonNullable<Seen['instance']>

export function findConnector(app: App, caller: Caller, connectorKey: ConnectorKey): ConnectorDetail | undefined {
  const cluster = app.clusters.get(connectorKey.cluster)
  const connector = cluster && connectorView(app, cluster, connectorKey.name)
  if (!connector) return undefined

  const seen = seenOf(app.status, connectorKey.cluster, connectorKey.name)
  const refusals = refusalsFor(caller, cluster.rights, connector.team)
  const read = (note: Note | undefined): string | undefined =>
    note?.sealed && !refusals.traces ? app.keyring.openNote(connectorKey, note.sealed) : undefined

  const instance = ({ state, worker, failure }: SeenInstance): NonNullable<ConnectorDetail['instance']> => {
    const trace = read(failure)
    const cause = trace ? rootCause(trace) : (failure?.summary ?? null)
    return { state, worker, cause, hint: failure?.hint ?? null, trace: trace ?? null }
  }
  const reason = connector.message === seen?.note?.summary ? read(seen.note) : undefined

  const drift = seen?.revision === connector.revision ? (seen.drift ?? []) : []
  const shown = withClusterCondition(connector, describeCluster(app, cluster))
  return {
    ...shown,
    message: reason ? `${connector.message} ${reason}` : connector.message,
    instance: seen?.instance ? instance(seen.instance) : null,
    tasks: seen?.tasks.map((task) => ({ id: task.id, ...instance(task) })) ?? [],
    drift: hideChanges(app, connectorKey, drift, connector.config, connector.markedSecret),
    driftKind: driftKindOf(connector, seen),
    autoRestart: autoRestartOf(cluster, shown),
    quiet: quietOf(cluster, shown),
    refusals,
  }
}

export function getConnector(app: App, caller: Caller, connectorKey: ConnectorKey): ConnectorDetail {
  clusterOf(app, connectorKey.cluster)
  const connector = findConnector(app, caller, connectorKey)
  if (!connector) throw notFound(connectorKey)
  return connector
}

/** The answer to a write. It names the revision that was written, even if another has followed it already. */
export function writtenConnector(
  app: App,
  caller: Caller,
  { connectorKey, cluster }: Current,
  written: Revision,
): ConnectorDetail {
  const latest = findConnector(app, caller, connectorKey)
  if (latest?.revision === written.revision) return latest
  const { revision, team, state, author: changedBy } = written
  return {
    ...connectorKey,
    revision,
    team,
    state,
    config: shownConfig(cluster, written, latest?.markedSecret),
    markedSecret: written.markedSecret ?? [],
    sync: 'pending',
    health: 'unknown',
    message: 'Another change has followed this one.',
    changedAt: new Date().toISOString(),
    changedBy,
    violations: [],
    hazards: [],
    warning: null,
    warnings: [],
    reportedState: null,
    driftKind: null,
    autoRestart: null,
    quiet: null,
    lastSeen: null,
    instance: null,
    tasks: [],
    drift: [],
    refusals: refusalsFor(caller, cluster.rights, team),
  }
}
