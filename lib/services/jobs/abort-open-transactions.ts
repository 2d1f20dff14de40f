import type { Logger } from 'pino'
import { topicNames, writerId } from '@/lib/adapters/records/topics'
import type { Settings } from '@/lib/adapters/settings/schema'
import { oneAtATime } from '@/lib/base/time'
import type { TableFactory, WriterFactory } from '@/prisma-free-state/types'

/**
 * Aborts a save that Kafka has left open for good. One that blocks a registry, control or sessions was never read
 * back, and so never acknowledged. Call it before the tables are replayed, which such a save holds up too.
 */
export function abortOpenTransactions(store: TableFactory & WriterFactory, settings: Settings, log: Logger): void {
  if (!settings.kafka.transactions) return
  const topics = topicNames(settings)
  const guarded = [...Object.keys(settings.clusters).map(topics.registry), topics.control, topics.sessions]
  // History too, or the next save's commit would show the event of a change that never happened.
  const abort = oneAtATime(() =>
    store.abortHangingTransaction(writerId(settings.kafka.topicPrefix), [...guarded, topics.history]).then(
      () => log.warn('Aborted whatever save Kafka had left open. A topic that stays blocked has another cause'),
      (error: Error) => log.warn({ reason: error.message }, 'Cannot abort a transaction that Kafka may have left open'),
    ),
  )
  // What is open in history alone may belong to an acknowledged save, so it is left to the next save's marker.
  store.onBlocked((topic) => void (guarded.includes(topic) && abort()))
}
