import type { ConnectClient } from '@/lib/adapters/connect/client'
import { ConnectError, isBreakage, isConnectError } from '@/lib/adapters/connect/errors'
import type { CallOptions } from '@/lib/adapters/connect/transport'
import { runOf } from '@/lib/adapters/records/control'
import { FORMAT } from '@/lib/adapters/records/revision'
import { runKey, type Run, type RunOf, type RunReport, type RunStatus } from '@/lib/adapters/records/run'
import { runStatusOf } from '@/lib/adapters/records/status'
import { namesOf } from '@/lib/adapters/runs/scratch'
import { pause } from '@/lib/base/time'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorStatus } from '@/lib/domain/connector/health'
import type { Position } from '@/lib/domain/dead-letters/failure'
import type { RunNames } from '@/lib/domain/runs/run-config'
import type { LeaderContext } from '@/lib/worker/context'
import type { Store } from '@/prisma-free-state/types'

const CALL_MS = 30_000
const POLL_MS = 200
const INSIST = { tries: 4, everyMs: 1000 }

export const failed = (message: string): RunReport => ({ outcome: 'failed', message })

/** What the calls for one run share. */
export class RunCalls {
  readonly connect: ConnectClient
  /** The Kafka cluster that Connect uses. */
  readonly store: Store
  readonly names: RunNames

  constructor(
    readonly leader: LeaderContext,
    readonly id: string,
  ) {
    const { runtime, cluster } = leader
    this.connect = cluster.connect
    this.store = runtime.storeOf(cluster.settings.kafka)
    this.names = namesOf(runtime.settings, { cluster: cluster.name, id })
  }

  /** Get these right before each request to Connect, since that checks the lead. */
  options(timeoutMs = CALL_MS): CallOptions {
    this.leader.assertLeading()
    return { signal: this.leader.signal, timeoutMs }
  }

  /** Asks until there is an answer, or resolves to undefined after `forMs`. */
  async until<Answer>(
    ask: () => Promise<Answer | false | undefined>,
    forMs: number,
    everyMs = POLL_MS,
  ): Promise<Answer | undefined> {
    for (const deadline = performance.now() + forMs; performance.now() < deadline;) {
      this.leader.assertLeading()
      const answer = await ask()
      if (answer) return answer
      await pause(everyMs, this.leader.signal)
    }
  }

  /** Connect answers 500 to much that can never succeed, so a few such answers in a row count as a refusal. */
  async insist<Result>(work: () => Promise<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        return await work()
      } catch (error) {
        if (!isBreakage(error) || error.code === 'rejected') throw error
        if (tries === INSIST.tries) throw new ConnectError('rejected', error.message)
        await pause(INSIST.everyMs, this.leader.signal)
      }
    }
  }

  /** Undefined while Connect has none. */
  status(name: string): Promise<ConnectorStatus | undefined> {
    return this.connect.status(name, this.options()).catch((error: unknown) => {
      if (isConnectError(error) && error.status === 404 && error.code !== 'unreachable') return undefined
      throw error
    })
  }

  /** Resolves once its tasks have ended, and so have committed what they had done. */
  async stop(name: string): Promise<void> {
    await this.connect.setState(name, 'stopped', this.options())
    await this.until(async () => {
      const status = await this.status(name)
      return status?.connector.state === 'STOPPED' && status.tasks.length === 0
    }, CALL_MS)
  }

  /** Resolves once Connect no longer shows it as stopped. */
  async resume(name: string): Promise<void> {
    await this.connect.setState(name, 'running', this.options())
    await this.until(async () => (await this.status(name))?.connector.state !== 'STOPPED', CALL_MS)
  }

  /** Sets a stopped sink's offsets to just past these records. */
  async movePast(name: string, records: Position[]): Promise<void> {
    this.leader.assertLeading()
    const offsets = records.map(({ topic, partition, offset }) => ({
      partition: JSON.stringify({ kafka_topic: topic, kafka_partition: partition }),
      offset: JSON.stringify({ kafka_offset: offset + 1 }),
    }))
    await this.connect.alterOffsets(name, offsets)
  }

  /** An earlier try, or an earlier leader, may have created it already. */
  async create(config: Config, options = this.options()): Promise<void> {
    await this.connect.create(this.names.connector, config, undefined, options).catch((error: unknown) => {
      if (!isConnectError(error, 'exists')) throw error
    })
  }

  /** What was last reported of this run. */
  get reported(): RunStatus | undefined {
    return runStatusOf(this.leader.runtime.status, { cluster: this.leader.cluster.name, id: this.id })
  }

  async report(status: Omit<RunStatus, 'format'> | null): Promise<void> {
    const { runtime, cluster } = this.leader
    const value = status && JSON.stringify({ format: FORMAT, ...status })
    await this.leader.send([{ topic: runtime.topics.status, key: runKey(cluster.name, this.id), value }])
    await runtime.status.readToEnd()
  }
}

/** One run that is being carried out. */
export class RunContext<Kind extends Run['kind'] = Run['kind']> extends RunCalls {
  constructor(
    leader: LeaderContext,
    readonly run: RunOf<Kind>,
  ) {
    super(leader, run.id)
  }

  get cancelled(): boolean {
    const run = runOf(this.leader.runtime.control, this.run.cluster, this.id)
    return !run || Boolean(run.cancelled)
  }

  /** Why the run has to end early, if so. Any change of the connector counts, so that a pause is never kept waiting. */
  interruption(): string | undefined {
    const row = this.leader.cluster.registry.get(this.run.name)
    if (this.cancelled) return 'It was cancelled.'
    return row?.kind === 'record' && row.record.revision === this.run.revision
      ? undefined
      : 'The connector was changed meanwhile.'
  }

  /** The config that the worker last applied to the real connector, opened, with its revision. */
  applied(): { config: Config; revision: string } | undefined {
    const { claim } = this.leader.cluster.stored(this.run.name)
    const config =
      claim?.phase === 'applied' && this.leader.runtime.keyring.openConfig(this.run, claim.record.config).config
    return config ? { config, revision: claim.record.revision } : undefined
  }
}
