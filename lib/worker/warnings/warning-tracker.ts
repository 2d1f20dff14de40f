import { setImmediate as nextTurn } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { Activity } from '@/lib/adapters/records/activity'
import { activityKey, activityOf, claimOf, seenOf, splitKey } from '@/lib/adapters/records/status'
import { DEFAULT_ALLOWANCE } from '@/lib/domain/connector/warning'
import type { LeaderContext, Repeat } from '@/lib/worker/context'
import { WarningPoller } from './poller'
import { profileOf } from './profile'
import { samplesOf } from './samples'
import { TrackedConnector } from './tracked-connector'

const CHECK_MS = 250
const ASK_MS = 1000
const NAMES_A_TURN = 100
const BYTES_PER_SEND = 200_000

/**
 * Decides every connector's warnings while this process leads the cluster, and writes each change to the status topic.
 * It looks at a connector after each sample of offsets, and when its status, its dead letters or an answer has changed.
 */
export class WarningTracker {
  private readonly connectors = new Map<string, TrackedConnector>()
  private readonly poller: WarningPoller
  /** The names that Connect had when this process took the lead, until each is tracked. */
  private readonly inherited = new Set<string>()
  private readonly due = new Set<string>()

  constructor(
    private readonly leader: LeaderContext,
    private readonly halted: () => boolean,
  ) {
    this.poller = new WarningPoller(leader, this.connectors, (name) => this.due.add(name))
  }

  /** The status table must have been read to its end. Resolves when the controller has stopped. */
  async run(repeat: Repeat): Promise<void> {
    const { runtime, cluster } = this.leader
    this.markStored()
    for (const name of this.due) {
      const isApplied = claimOf(runtime.status, cluster.name, name)?.phase === 'applied'
      if (isApplied || seenOf(runtime.status, cluster.name, name)?.exists) this.inherited.add(name)
    }
    const subscriptions = [
      runtime.status.subscribe((keys) => (keys === 'all' ? this.markStored() : keys.forEach((key) => this.mark(key)))),
      runtime.traffic.subscribe((sampled) => sampled === cluster.name && this.markWhere(() => true)),
      runtime.deadLetters.subscribe(
        (counted) => counted === cluster.name && this.markWhere(({ profile }) => !!profile?.hasDeadLetterTopic),
      ),
    ]
    await Promise.all([
      repeat(CHECK_MS, () => this.check()),
      repeat(ASK_MS, async () => (this.halted() ? undefined : this.poller.ask())),
    ])
    for (const unsubscribe of subscriptions) unsubscribe()
  }

  private mark(key: string): void {
    const { kind, cluster, name } = splitKey(key)
    if (cluster === this.leader.cluster.name && ['seen', 'claim', 'activity'].includes(kind)) this.due.add(name)
  }

  private markStored(): void {
    for (const [key] of this.leader.runtime.status.entries()) this.mark(key)
  }

  private markWhere(applies: (connector: TrackedConnector) => boolean): void {
    for (const [name, connector] of this.connectors) if (applies(connector)) this.due.add(name)
  }

  private track(name: string): TrackedConnector {
    const { runtime, cluster } = this.leader
    const isNew = !this.inherited.delete(name)
    const connector = new TrackedConnector(isNew ? undefined : activityOf(runtime.status, cluster.name, name), isNew)
    this.connectors.set(name, connector)
    return connector
  }

  /** What could not be written stays due, so the next check decides it again. */
  private async check(): Promise<void> {
    const { runtime, cluster } = this.leader
    const changed = new Map<string, string | null>()
    for (const [index, name] of [...this.due].entries()) {
      this.due.delete(name)
      const activity = this.decide(name)
      const stored = activityOf(runtime.status, cluster.name, name) ?? null
      if (activity !== undefined && !isDeepStrictEqual(activity, stored))
        changed.set(name, activity && JSON.stringify(activity))
      if (index % NAMES_A_TURN === NAMES_A_TURN - 1) await nextTurn()
    }
    try {
      await this.save(changed)
    } catch (error) {
      for (const name of changed.keys()) this.due.add(name)
      throw error
    }
  }

  /** Undefined leaves the record as it is. */
  private decide(name: string): Activity | null | undefined {
    const { runtime, cluster, cache } = this.leader
    const seen = seenOf(runtime.status, cluster.name, name)
    if (!seen?.exists) {
      this.connectors.delete(name)
      return null
    }
    const connector = this.connectors.get(name) ?? this.track(name)
    const profile = profileOf(this.leader, name, connector.profile)
    if (!profile) return undefined
    const claim = claimOf(runtime.status, cluster.name, name)
    // The registry has an allowance before the claim does, and also while Connect rejects the config.
    const row = cluster.registry.get(name)
    const record = row?.kind === 'record' ? row.record : claim?.record
    return connector.decide(profile, {
      now: Date.now(),
      health: cache.problem || this.halted() ? 'unknown' : seen.health,
      tasks: seen.tasks.length,
      allowance: claim && (record?.quiet ?? DEFAULT_ALLOWANCE),
      graces: runtime.settings.warnings,
      ...samplesOf(this.leader, name, profile),
    })
  }

  /** Reads its writes back, so that the next check compares with them. */
  private async save(changed: Map<string, string | null>): Promise<void> {
    const { runtime, cluster } = this.leader
    const messages = [...changed].map(([name, value]) => ({
      topic: runtime.topics.status,
      key: activityKey(cluster.name, name),
      value,
    }))
    for (let from = 0, to = 0; from < messages.length; from = to) {
      for (let bytes = 0; to < messages.length && bytes < BYTES_PER_SEND; to++)
        bytes += messages[to]!.key.length + (messages[to]!.value?.length ?? 0)
      await this.leader.send(messages.slice(from, to))
    }
    if (messages.length > 0) await runtime.status.readToEnd()
  }
}
