import type { RestartScope } from '@/lib/adapters/connect/client'
import { isConnectError } from '@/lib/adapters/connect/errors'
import { seenOf } from '@/lib/adapters/records/status'
import { notAttempted, Problem, refuseIf } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import { clusterOf, type App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { readCurrent, requireOperable } from '@/lib/services/write/commit'
import { recordCall } from './call-connect'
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

/**
 * A restart is no state to reconcile, so the web asks Connect itself. It makes Connect resolve references again.
 * Resolves to null if it restarted something, and else to the reason why there was nothing to restart.
 */
export async function restartConnector(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { scope, comment }: Restart,
): Promise<string | null> {
  const current = readCurrent(app, connectorKey)
  const connector = requireOperable(caller, current)
  refuseIf('conflict', restartObstacle(app, connector))
  const tasks = seenOf(app.status, connectorKey.cluster, connectorKey.name)?.tasks ?? []
  if (typeof scope === 'number' && !tasks.some(({ id }) => id === scope))
    throw new Problem('not-found', `"${connectorKey.name}" has no task ${scope}.`)
  const needless = await whyNeedless(app, connectorKey, scope)
  if (needless) return needless

  const what = typeof scope === 'number' ? `Only task ${scope}.` : NOTES[scope]
  const call = current.cluster.connect.restart(connectorKey.name, scope, { patient: true })
  await recordCall(app, call, 'was restarted', (confirmed) => {
    const notes = [what, !confirmed && 'Kafka Connect did not confirm it.', comment].filter(Boolean).join(' ')
    const { cluster, name, team } = connector
    return { cluster, name, team, action: 'restart', actor: caller, comment: notes || undefined }
  })
  return null
}
