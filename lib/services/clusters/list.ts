import { HEARTBEAT_STALE_MS, heartbeatOf } from '@/lib/adapters/records/status'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { iso } from '@/lib/base/time'
import type { Cluster } from '@/lib/contract/schemas/cluster'

const KAFKA_SILENT_MS = 15_000

export const isoTime = (ms: number | null | undefined): string | null => (ms ? iso(ms) : null)

export function describeCluster(runtime: Runtime, cluster: ClusterRuntime): Cluster {
  const { name, settings, registry } = cluster
  const beat = heartbeatOf(runtime.status, name)
  const condition = (): Pick<Cluster, 'condition' | 'message'> => {
    if (Date.now() - registry.lastContact > KAFKA_SILENT_MS) {
      const cause = runtime.monitor.isMissing(registry.topic)
        ? `Kafka has no registry for ${name}`
        : 'Kafka does not answer'
      const message = `${cause}. What you see may be out of date, and saves will fail.`
      return { condition: 'kafka-unreachable', message }
    }
    if (!beat || Date.now() - beat.at > HEARTBEAT_STALE_MS) {
      const message = `No worker is reconciling ${name}. Connectors keep running, and saved changes wait for one.`
      return { condition: 'no-worker', message }
    }
    if (beat.connect === 'unreachable') {
      const message = `Kafka Connect on ${name} is not answering. Saved changes are applied when it returns.`
      return { condition: 'connect-unreachable', message }
    }
    if (beat.connect === 'halted') {
      const message = `Kafka Connect on ${name} reports another Kafka cluster than before (${beat.kafkaClusterId}). Nothing is applied until an admin accepts it.`
      return { condition: 'halted', message }
    }
    return { condition: 'ok', message: null }
  }
  const current = condition()
  cluster.conditionsRead.add(current.condition)
  return {
    name,
    review: settings.review,
    readOnly: settings.readOnly,
    drift: settings.drift,
    registryTopic: registry.topic,
    ...current,
    lastSeen: current.condition === 'ok' ? null : isoTime(beat?.lastSeen),
    connectVersion: beat?.version ?? null,
  }
}

export function listClusters(runtime: Runtime): Cluster[] {
  return [...runtime.clusters.values()].map((cluster) => describeCluster(runtime, cluster))
}
