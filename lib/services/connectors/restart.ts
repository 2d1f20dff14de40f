import type { RestartScope } from '@/lib/adapters/connect/client'
import { isConnectError, type ConnectError } from '@/lib/adapters/connect/errors'
import { seenOf } from '@/lib/adapters/records/status'
import { notAttempted, Problem } from '@/lib/base/problem'
import { authoriseOperating } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import { clusterOf, notFound, type App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { connectorView } from '@/lib/services/read-model/connector-view'
import { needlessRestart } from './needless-restart'

export interface Restart {
  scope: RestartScope
  comment?: string
}

const NOTES = {
  all: undefined,
  failed: 'Only what had failed.',
  connector: 'Without its tasks.',
  'failed-connector': 'Without its tasks, and only if it had failed.',
}

/** Why no role may restart it. Without an applied claim, a connector of this name in Connect is someone else's. */
export function restartObstacle(app: App, { cluster, name, sync }: Connector, never = 'restarts it'): string | null {
  const runtime = clusterOf(app, cluster)
  if (sync === 'unmanaged' || sync === 'conflict') return `Patchbay does not manage "${name}", and so never ${never}.`
  if (sync === 'deleting') return `"${name}" is being deleted.`
  if (runtime.stored(name).claim?.phase !== 'applied') return `"${name}" has not reached Kafka Connect yet.`
  const halted = describeCluster(app, runtime).condition === 'halted'
  return halted ? `${cluster} is halted: another Kafka cluster is behind its Kafka Connect.` : null
}

/** Whether a restart that failed with this problem may have happened all the same. */
export const isUnconfirmed = ({ code, reason }: Problem): boolean =>
  code === 'unavailable' && reason !== 'not-attempted'

/** Connect accepts a restart that has nothing to do, so its status is asked for first. */
async function whyNeedless(app: App, { cluster, name }: ConnectorKey, scope: RestartScope): Promise<string | null> {
  try {
    return needlessRestart(await clusterOf(app, cluster).connect.status(name, { patient: true }), scope)
  } catch (error) {
    if (!isConnectError(error)) throw error
    if (error.code === 'unreachable') throw notAttempted(`${error.message} Nothing was restarted.`)
    // A connector that has no status may need its restart all the more.
    return null
  }
}

function problemOf({ code, message }: ConnectError): Problem {
  if (code === 'absent' || code === 'rejected') return new Problem('conflict', message)
  return new Problem('unavailable', `${message} The restart may or may not happen.`)
}

/**
 * A restart is no state to reconcile, so the web asks Connect itself. It makes Connect resolve references again.
 * Resolves to null if it restarted something, and else to the reason why there was nothing to restart.
 */
export async function restartConnector(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  restart: Restart,
): Promise<string | null> {
  const { scope, comment } = restart
  const cluster = clusterOf(app, connectorKey.cluster)
  const connector = connectorView(app, cluster, connectorKey.name)
  if (!connector) throw notFound(connectorKey)
  authoriseOperating(caller, cluster.rights, connector)
  const obstacle = restartObstacle(app, connector)
  if (obstacle) throw new Problem('conflict', obstacle)
  const tasks = seenOf(app.status, connectorKey.cluster, connectorKey.name)?.tasks ?? []
  if (typeof scope === 'number' && !tasks.some(({ id }) => id === scope))
    throw new Problem('not-found', `"${connectorKey.name}" has no task ${scope}.`)
  const needless = await whyNeedless(app, connectorKey, scope)
  if (needless) return needless

  const failure = await cluster.connect.restart(connectorKey.name, scope, { patient: true }).then(
    () => undefined,
    (error: unknown) => {
      if (!isConnectError(error)) throw error
      return problemOf(error)
    },
  )
  if (failure?.code === 'conflict') throw failure

  // A restart that got no answer may have happened, so it is recorded too.
  const doubt = failure && 'Kafka Connect did not confirm it.'
  const what = typeof scope === 'number' ? `Only task ${scope}.` : NOTES[scope]
  await app.history
    .append({
      cluster: connectorKey.cluster,
      name: connectorKey.name,
      team: connector.team,
      action: 'restart',
      actor: { id: caller.id, name: caller.name },
      comment: [what, doubt, comment].filter(Boolean).join(' ') || undefined,
      before: null,
      after: null,
    })
    .catch(() => {
      throw (
        failure ??
        new Problem('unavailable', `"${connectorKey.name}" was restarted, but Kafka did not confirm its history event.`)
      )
    })
  if (failure) throw failure
  return null
}
