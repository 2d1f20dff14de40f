import pLimit from 'p-limit'
import { authoriseOperating } from '@/lib/domain/access/access'
import type { BulkAction } from '@/lib/contract/schemas/actions'
import type { Result } from '@/lib/contract/schemas/adoption'
import type { Caller } from '@/lib/domain/access/caller'
import type { RunState } from '@/lib/domain/connector/config'
import { isProblem, Problem } from '@/lib/base/problem'
import type { Selection } from '@/lib/contract/schemas/selection'
import { notFound, type App, type Place } from '@/lib/services/app'
import { changeEach } from '@/lib/services/write/change-each'
import { describeCluster } from '@/lib/services/clusters/list'
import { STOPPED } from './needless-restart'
import { isUnconfirmed, restartConnector, restartObstacle, type Restart } from './restart'
import { selectPlaces } from './select'
import { decideFrozenState, decideState } from './set-state'
import { readCurrent } from '@/lib/services/write/commit'

const RESTARTS_AT_ONCE = 4
const STATES: Partial<Record<BulkAction, RunState>> = { pause: 'paused', resume: 'running', stop: 'stopped' }

export interface BulkOrder {
  connectors: Selection
  action: BulkAction
  /** Says who is selected and who would be refused, and does nothing. */
  dryRun?: boolean
  comment?: string
}

async function restartOne(app: App, caller: Caller, place: Place, restart: Restart, dryRun?: boolean): Promise<Result> {
  try {
    const { cluster, connector } = readCurrent(app, place)
    if (!connector) throw notFound(place)
    authoriseOperating(caller, cluster.rights, connector)
    // Otherwise each of many restarts would wait for its own timeout.
    const down = describeCluster(app, cluster).condition === 'connect-unreachable'
    const obstacle = down ? `Kafka Connect on ${place.cluster} is not answering.` : restartObstacle(app, connector)
    if (obstacle) throw new Problem('conflict', obstacle)
    if (dryRun) {
      const stopped = connector.sync === 'synced' && connector.health === 'stopped'
      return { ...place, outcome: stopped ? 'unchanged' : 'ready', message: stopped ? STOPPED : null }
    }
    const needless = await restartConnector(app, caller, place, restart)
    return { ...place, outcome: needless ? 'unchanged' : 'done', message: needless }
  } catch (error) {
    if (!isProblem(error)) throw error
    return { ...place, outcome: isUnconfirmed(error) ? 'unknown' : 'refused', message: error.message }
  }
}

/** Each connector is judged by the caller's rights to it, and gets its own result and its own event. */
export async function actOnConnectors(app: App, caller: Caller, order: BulkOrder): Promise<Result[]> {
  const { action, dryRun, comment } = order
  const places = selectPlaces(app, caller, order.connectors)
  const state = STATES[action]
  if (!state) {
    const limit = pLimit(RESTARTS_AT_ONCE)
    const restart: Restart = { scope: action === 'restart' ? 'all' : 'failed', comment }
    return Promise.all(
      places.map(({ cluster, name }) => limit(() => restartOne(app, caller, { cluster, name }, restart, dryRun))),
    )
  }
  return changeEach(
    app,
    places,
    async (current) => {
      if (current.declared.kind === 'frozen') return decideFrozenState(app, caller, current, { state, comment })
      const { messages } = await decideState(app, caller, current, { state, comment })
      const { connector, cluster } = current
      const known = connector?.sync === 'synced' && describeCluster(app, cluster).condition === 'ok'
      return known && connector.state === state && connector.health === state ? [] : messages
    },
    dryRun,
  )
}
