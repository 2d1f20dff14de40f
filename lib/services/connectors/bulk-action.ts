import pLimit from 'p-limit'
import { isProblem, Problem, refuseIf } from '@/lib/base/problem'
import type { BulkAction } from '@/lib/contract/schemas/actions'
import type { BulkResult } from '@/lib/contract/schemas/adoption'
import type { Selection } from '@/lib/contract/schemas/selection'
import type { Caller } from '@/lib/domain/access/caller'
import type { RunState } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { changeEach } from '@/lib/services/write/change-each'
import { readCurrent, requireOperable, type Current } from '@/lib/services/write/commit'
import { STOPPED } from './needless-restart'
import { isUnconfirmed, restartConnector, restartObstacle, type Restart } from './restart'
import { selectConnectorKeys } from './select'
import { decideFrozenState, decideState } from './set-state'

const RESTARTS_AT_ONCE = 4
const STATES: Partial<Record<BulkAction, RunState>> = { pause: 'paused', resume: 'running', stop: 'stopped' }

export interface BulkOrder {
  connectors: Selection
  action: BulkAction
  /** Says who is selected and who would be refused, and does nothing. */
  dryRun?: boolean
  comment?: string
}

async function restartOne(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  restart: Restart,
  dryRun?: boolean,
): Promise<BulkResult> {
  try {
    const current = readCurrent(app, connectorKey)
    const connector = requireOperable(caller, current)
    // Otherwise each of many restarts would wait for its own timeout.
    const down = describeCluster(app, current.cluster).condition === 'connect-unreachable'
    if (down) throw new Problem('conflict', `Kafka Connect on ${connectorKey.cluster} is not answering.`)
    refuseIf('conflict', restartObstacle(app, connector))
    if (dryRun) {
      const stopped = connector.sync === 'synced' && connector.health === 'stopped'
      return { ...connectorKey, outcome: stopped ? 'unchanged' : 'ready', message: stopped ? STOPPED : null }
    }
    const needless = await restartConnector(app, caller, connectorKey, restart)
    return { ...connectorKey, outcome: needless ? 'unchanged' : 'done', message: needless }
  } catch (error) {
    if (!isProblem(error)) throw error
    return { ...connectorKey, outcome: isUnconfirmed(error) ? 'unknown' : 'refused', message: error.message }
  }
}

/** Each connector is judged by the caller's rights to it, and gets its own result and its own event. */
export async function actOnConnectors(app: App, caller: Caller, order: BulkOrder): Promise<BulkResult[]> {
  const { action, dryRun, comment } = order
  const connectorKeys = selectConnectorKeys(app, order.connectors)
  const state = STATES[action]
  if (!state) {
    const limit = pLimit(RESTARTS_AT_ONCE)
    const restart: Restart = { scope: action === 'restart' ? 'all' : 'failed', comment }
    return Promise.all(
      connectorKeys.map(({ cluster, name }) =>
        limit(() => restartOne(app, caller, { cluster, name }, restart, dryRun)),
      ),
    )
  }
  const decide = async (current: Current) => {
    if (current.declared.kind === 'frozen') return decideFrozenState(app, caller, current, { state, comment })
    const { messages } = await decideState(app, caller, current, { state, comment })
    const { connector, cluster } = current
    const known = connector?.sync === 'synced' && describeCluster(app, cluster).condition === 'ok'
    return known && connector.state === state && connector.health === state ? [] : messages
  }
  return changeEach(app, connectorKeys, decide, dryRun)
}
