import { hostname } from 'node:os'
import { FORMAT } from '@/lib/adapters/records/revision'
import { HEARTBEAT_INTERVAL_MS, heartbeatOf, workerKey, type Heartbeat } from '@/lib/adapters/records/status'
import type { Office } from '@/lib/worker/context'

const WORKER = `${hostname()}:${process.pid}`
const HALTED =
  "Another Kafka cluster is behind Kafka Connect's address. Nothing is changed there until an admin accepts it."

/** Says that a worker leads this cluster, and how Connect is doing. */
export class Pulse {
  private last?: { condition: string; at: number }

  constructor(private readonly office: Office) {}

  /** Writes if the condition has changed or the last heartbeat is old. */
  async beat(halted: boolean): Promise<void> {
    const { runtime, cluster, survey, log } = this.office
    if (!survey.root && !survey.problem) return
    const previous = heartbeatOf(runtime.status, cluster.name)
    const heartbeat: Heartbeat = {
      format: FORMAT,
      at: Date.now(),
      worker: WORKER,
      connect: survey.problem ? 'unreachable' : halted ? 'halted' : 'ok',
      reason: survey.problem ?? (halted ? HALTED : null),
      lastSeen: survey.lastSeen ?? previous?.lastSeen ?? null,
      version: survey.root?.version ?? previous?.version ?? null,
      kafkaClusterId: (survey.root ?? previous)?.kafkaClusterId ?? null,
    }

    const { connect, reason, kafkaClusterId } = heartbeat
    const condition = JSON.stringify([connect, reason, kafkaClusterId])
    const changed = condition !== this.last?.condition
    if (!changed && performance.now() - this.last!.at < HEARTBEAT_INTERVAL_MS) return
    if (changed) log[reason ? 'warn' : 'info']({ connect, kafkaClusterId }, reason ?? 'Kafka Connect answers')

    this.last = { condition, at: performance.now() }
    const value = JSON.stringify(heartbeat)
    await this.office.send([{ topic: runtime.topics.status, key: workerKey(cluster.name), value }])
  }
}
