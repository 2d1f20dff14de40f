import pLimit from 'p-limit'
import { isLostRace, isProblem, Problem } from '@/lib/base/problem'
import type { BulkResult } from '@/lib/contract/schemas/adoption'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { clusterOf, type App } from '@/lib/services/app'
import { isStoreError } from '@/prisma-free-state/errors'
import type { Message } from '@/prisma-free-state/types'
import { catchUp, change, commit, readCurrent, type Current } from './commit'

/** Writes that are queued together share transactions, and all must be confirmed within the writer's deadline. */
const AT_ONCE = 250

/** The messages to commit, or a call to make in their place. */
type Decision = Message[] | (() => Promise<void>)

/** Changes many connectors, each on its own: a refusal of one is its result, and stops no other. */
export async function changeEach(
  app: App,
  connectorKeys: ConnectorKey[],
  decide: (current: Current) => Decision | Promise<Decision>,
  dryRun = false,
): Promise<BulkResult[]> {
  // A connector on a cluster that does not exist is refused on its own, below.
  const named = new Set(connectorKeys.map(({ cluster }) => cluster))
  for (const cluster of named) if (app.clusters.has(cluster)) await catchUp(app, clusterOf(app, cluster))

  let kafkaDown = false
  async function attempt(current: Current): Promise<Pick<BulkResult, 'outcome' | 'message'>> {
    if (kafkaDown) throw new Problem('unavailable', 'Not saved, since Kafka does not answer.')
    const decision = await decide(current)
    if (Array.isArray(decision) && decision.length === 0) return { outcome: 'unchanged', message: null }
    if (dryRun) return { outcome: 'ready', message: null }
    try {
      await (Array.isArray(decision) ? commit(app, current, decision) : decision())
      return { outcome: 'done', message: null }
    } catch (error) {
      if (!isProblem(error, 'unavailable')) throw error
      return { outcome: 'unknown', message: error.message }
    }
  }

  async function changeOne(connectorKey: ConnectorKey): Promise<BulkResult> {
    try {
      const result = await attempt(readCurrent(app, connectorKey)).catch((error: unknown) => {
        if (!isLostRace(error)) throw error
        return change(app, connectorKey, attempt)
      })
      return { ...connectorKey, ...result }
    } catch (error) {
      if (isStoreError(error, 'unavailable')) {
        kafkaDown = true
        return { ...connectorKey, outcome: 'unknown', message: 'Kafka did not confirm the write in time.' }
      }
      if (!isProblem(error) && !isStoreError(error)) throw error
      return { ...connectorKey, outcome: 'refused', message: error.message }
    }
  }

  const limit = pLimit(AT_ONCE)
  return Promise.all(connectorKeys.map(({ cluster, name }) => limit(changeOne, { cluster, name })))
}
