import { acceptedKey, type Accepted } from '@/lib/adapters/records/control'
import { eventMessage } from '@/lib/adapters/records/history'
import { FORMAT } from '@/lib/adapters/records/revision'
import { heartbeatOf } from '@/lib/adapters/records/status'
import { Problem } from '@/lib/base/problem'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import { clusterOf, type App } from '@/lib/services/app'

/** Lets a halted cluster go on against the Kafka cluster that its Connect reports today. */
export async function acceptCluster(app: App, caller: Caller, cluster: string): Promise<void> {
  requireAdmin(caller)
  clusterOf(app, cluster)
  const beat = heartbeatOf(app.status, cluster)
  if (beat?.connect !== 'halted' || !beat.kafkaClusterId) throw new Problem('conflict', `${cluster} is not halted.`)

  const { kafkaClusterId } = beat
  const accepted: Accepted = { format: FORMAT, kafkaClusterId, at: Date.now(), author: caller.name }
  const comment = `Kafka cluster ${kafkaClusterId}`
  await app.writer.write({
    locks: [acceptedKey(cluster)],
    check: () => undefined,
    messages: [
      { topic: app.topics.control, key: acceptedKey(cluster), value: JSON.stringify(accepted) },
      eventMessage(app.topics.history, { cluster, name: '', action: 'accept-cluster', actor: caller, comment }),
    ],
  })
}
