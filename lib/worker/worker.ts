import { setTimeout as sleep } from 'node:timers/promises'
import type { Runtime } from '@/lib/adapters/runtime'
import { ClusterController } from './controller'

/** A controller that has stopped by itself is replaced within this time. */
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
  const controllers = new Map<string, ClusterController>()

  function review(): void {
    for (const cluster of clusters) {
      const leads = (): boolean => leadership.leads(topics.registry(cluster.name))
      const controller = controllers.get(cluster.name)
      if (!controller) {
        if (leads()) controllers.set(cluster.name, new ClusterController(runtime, cluster, producer, leads))
      } else if (controller.stopped || !leads()) {
        // The next controller starts only after this one's last write, so a name never has two steps under way.
        void controller
          .stop()
          .then(() => controllers.get(cluster.name) === controller && controllers.delete(cluster.name))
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
      const ended = Promise.all([...controllers.values()].map((controller) => controller.stop()))
      await Promise.race([ended, sleep(DRAIN_MS, undefined, { ref: false })])
      await Promise.all([leadership.stop(), producer.stop()])
    },
  }
}
