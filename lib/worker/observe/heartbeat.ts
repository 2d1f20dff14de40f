import { hostname } from 'node:os'
import { FORMAT } from '@/lib/adapters/records/revision'
import { HEARTBEAT_INTERVAL_MS, heartbeatOf, workerKey, type Heartbeat } from '@/lib/adapters/records/status'
import type { LeaderContext } from '@/lib/worker/context'

const WORKER = `${hostname()}:${process.pid}`
const HALTED =
  "Another Kafka cluster is behind Kafka Connect's address. Nothing is changed there until an admin accepts it."

/**
 * Writes the record that says that a worker leads this cluster, and whether Connect answers. Seen records are written
 * only when they change, so the web needs this one to know whether they are current.
 */
export class HeartbeatWriter {
  private last?: { condition: string; at: number }

  constructor(private readonly leader: LeaderContext) {}

  /** Writes if the condition has changed or the last heartbeat is old. */
  async write(halted: boolean): Promise<void> {
    const { runtime, cluster, cache, log } = this.leader
    if (!cache.root && !cache.problem) return
    const previous = heartbeatOf(runtime.status, cluster.name)
    const heartbeat: Heartbeat = {
      format: FORMAT,
      at: Date.now(),
      worker: WORKER,
      connect: cache.problem ? 'unreachable' : halted ? 'halted' : 'ok',
      reason: cache.problem ?? (halted ? HALTED : null),
      lastSeen: cache.lastSeen ?? previous?.lastSeen ?? null,
      version: cache.root?.version ?? previous?.version ?? null,
      kafkaClusterId: (cache.root ?? previous)?.kafkaClusterId ?? null,
    }

    const { connect, reason, kafkaClusterId } = heartbeat
    const condition = JSON.stringify([connect, reason, kafkaClusterId])
    const changed = condition !== this.last?.condition
    if (!changed && performance.now() - this.last!.at < HEARTBEAT_INTERVAL_MS) return
    if (changed) log[reason ? 'warn' : 'info']({ connect, kafkaClusterId }, reason ?? 'Kafka Connect answers')

    this.last = { condition, at: performance.now() }
    const value = JSON.stringify(heartbeat)
    await this.leader.send([{ topic: runtime.topics.status, key: workerKey(cluster.name), value }])
  }
}
