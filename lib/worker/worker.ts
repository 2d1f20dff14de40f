import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import type { ClusterPolicy } from '@/lib/domain/policy/rule'
import { ClusterController } from './controller'

export interface Worker {
  /** Hands the lead to a standby, and changes no connector. */
  stop(): Promise<void>
}

/** Reconciles every cluster that this process comes to lead. The runtime's tables must have been replayed. */
export function startWorker(runtime: Runtime, policyOf: (cluster: ClusterRuntime) => ClusterPolicy): Worker {
  const clusters = [...runtime.clusters.values()]
  const leadership = runtime.store.leadership({
    groupId: `${runtime.settings.kafka.topicPrefix}.workers`,
    topics: clusters.map(({ registry }) => registry.topic),
  })
  const controllers = new Map<string, ClusterController>()
  let stopping = false

  function followLeadership(): void {
    for (const cluster of clusters) {
      const leads = (): boolean => leadership.leads(cluster.registry.topic)
      if (!leads()) void controllers.get(cluster.name)?.stop()
      else if (!stopping && !controllers.has(cluster.name)) {
        const controller = new ClusterController(runtime, cluster, leads, () => policyOf(cluster))
        controllers.set(cluster.name, controller)
        // The next controller starts only after this one's last step, so a name never has two steps under way.
        void controller.finished.then(() => {
          controllers.delete(cluster.name)
          followLeadership()
        })
      }
    }
  }

  leadership.subscribe(followLeadership)
  followLeadership()

  return {
    async stop() {
      stopping = true
      // The writes end first, since leaving the group lets a standby lead at once.
      await Promise.all([...controllers.values()].map((controller) => controller.stop()))
      await leadership.stop()
    },
  }
}
