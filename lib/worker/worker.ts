import { setTimeout as sleep } from 'node:timers/promises'
import type { Runtime } from '@/lib/adapters/runtime'
import { Term } from './controller'

/** A lead also lapses by the clock alone, of which nothing calls back. */
const REVIEW_MS = 500
/** With Kafka away, a write under way takes longer than a shutdown may. */
const DRAIN_MS = 2000

export interface Worker {
  /** Changes no connector, and hands the lead to a standby. */
  stop(): Promise<void>
}

/** Reconciles every cluster that this process comes to lead. The runtime's tables must have been replayed. */
export function startWorker(runtime: Runtime): Worker {
  const { store, topics, settings } = runtime
  const clusters = [...runtime.clusters.values()]
  const producer = store.producer()
  const leadership = store.leadership({
    groupId: `${settings.kafka.topicPrefix}.workers`,
    topics: clusters.map(({ registry }) => registry.topic),
  })
  const terms = new Map<string, Term>()

  function review(): void {
    for (const cluster of clusters) {
      const leads = (): boolean => leadership.leads(topics.registry(cluster.name))
      const term = terms.get(cluster.name)
      if (!term) {
        if (leads()) terms.set(cluster.name, new Term(runtime, cluster, producer, leads))
      } else if (term.over || !leads()) {
        // The next term starts only after this one's last write, so a name never has two steps under way.
        void term.end().then(() => terms.get(cluster.name) === term && terms.delete(cluster.name))
      }
    }
  }

  const unsubscribe = leadership.subscribe(review)
  const timer = setInterval(review, REVIEW_MS)
  review()

  return {
    async stop() {
      unsubscribe()
      clearInterval(timer)
      const ended = Promise.all([...terms.values()].map((term) => term.end()))
      await Promise.race([ended, sleep(DRAIN_MS, undefined, { ref: false })])
      await Promise.all([leadership.stop(), producer.stop()])
    },
  }
}
