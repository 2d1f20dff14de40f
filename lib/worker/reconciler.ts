import { isConnectError } from '@/lib/adapters/connect/errors'
import { observeApply } from '@/lib/adapters/metrics/instruments'
import { declare } from '@/lib/adapters/records/declared'
import { seenOf } from '@/lib/adapters/records/status'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import { backoffKeyOf, isRepair, type ReconcileStep } from '@/lib/worker/plan/steps'
import { apply } from './apply/apply'
import { audit } from './apply/audit'
import { Backoff } from './apply/backoff'
import { recordDrift, recordRepair } from './apply/drift'
import { unsealedInClaim } from './apply/redact'
import { StatusWriter } from './apply/status-writer'
import type { LeaderContext } from './context'
import { publish } from './observe/publish'
import { RolloutTracker } from './observe/rollout-tracker'
import { TASKLESS_GRACE_MS } from './observe/seen'
import type { Facts, SafetyState } from './plan/facts'
import { plan } from './plan/plan'
import { earlierIntentOf } from './plan/replaced'
import { restartDueAt } from './plan/restarts'
import { afterFailure, afterSuccess, afterSync, initialSafety } from './plan/safety'
import type { ReconcileContext } from './reconcile-context'
import { RestartClock } from './restart-clock'

/** A name that keeps changing goes to the back of the queue after this many rounds. */
const MAX_ROUNDS = 10
const POLL_TIMEOUT_MS = 2000
/** A connector that was just created has no status yet, and asking for one only slows its start. */
const FIRST_POLL_MS = 60
const ROUTINE: ReconcileStep['kind'][] = ['note', 'schedule', 'confirm-order', 'reread-config', 'await-queue']

export interface ReconcileOptions {
  halted(): boolean
  /** Whether single statuses may be polled. With many names changing, the pass is cheaper. */
  mayPoll: boolean
}

/**
 * Brings one name in Connect to what the registry declares. Each round gathers the facts, asks `plan` for one step and
 * applies it, so every decision is the plan's and is made on facts that include the step before. An outside write or a
 * drift is put into history before any step can erase it. The work queue never runs one reconciler twice at once.
 */
export class ConnectorReconciler {
  private readonly statusWriter: StatusWriter
  private readonly rollout = new RolloutTracker()
  private readonly clock = new RestartClock()
  private readonly backoff = new Backoff()
  /** The inputs of the last run, if it left nothing to do. */
  private lastInputs?: unknown[]
  private safety: SafetyState
  private contestedUntil?: number

  constructor(
    private readonly leader: LeaderContext,
    private readonly name: string,
  ) {
    this.statusWriter = new StatusWriter(leader, name)
    this.safety = initialSafety(leader.cluster.stored(name).claim)
  }

  /** Table rows and cache entries are replaced and never changed, so a pass spends a few comparisons on an unchanged name. */
  isUpToDate(): boolean {
    const { lastInputs } = this
    return !!lastInputs && this.inputs().every((input, index) => input === lastInputs[index])
  }

  isRollingOut(): boolean {
    return this.rollout.active(performance.now())
  }

  /** Takes every step that is due, and publishes the result. Resolves to the delay until it wants to run again. */
  async reconcile(options: ReconcileOptions): Promise<number | undefined> {
    this.lastInputs = undefined
    this.safety = { ...this.safety, confirmedOrder: undefined }
    let polled = false

    for (let round = 0; round < MAX_ROUNDS; round++) {
      await this.statusWriter.readBack()
      const [now, inputs] = [performance.now(), this.inputs()]
      const context = this.context(now, options.halted())
      if (await audit(context)) continue
      // On a halted cluster Connect reports on other connectors, so nothing is published.
      if (context.facts.halted) return undefined

      const settling = this.rollout.active(now)
      const { contestedUntil } = this
      const progress = {
        stepError: this.backoff.cause(now),
        settling,
        staleStatus: context.facts.staleStatus,
        contestedUntil,
      }
      const recorded = await recordDrift(context)
      if (recorded) {
        await publish(context, progress, recorded)
        continue
      }

      const step = plan(context.facts)
      if (step) {
        await this.attempt(step, context)
        // Among many creates, the pass takes it from here: their statuses are then written together, and once.
        const started = step.kind === 'create' && step.live.record.state === 'running' && this.isRollingOut()
        if (started) return options.mayPoll ? FIRST_POLL_MS : undefined
        polled = false
      } else if (!polled && this.rollout.active(now) && context.facts.actual?.exists) {
        await this.poll(options.mayPoll)
        polled = true
      } else {
        const seen = await publish(context, progress)
        if (settling) return options.mayPoll ? this.rollout.pollDelay(now) : undefined
        this.lastInputs = inputs
        if (seen?.sync === 'synced') this.safety = afterSync(this.safety)
        const nextTry = this.backoff.nextTry(now)
        const dueTimes = [restartDueAt(context.facts), seen?.tasklessSince && seen.tasklessSince + TASKLESS_GRACE_MS]
        const delays = [
          (nextTry ?? 0) - now,
          (this.safety.removableAt ?? 0) - now,
          ...dueTimes.map((at) => (at ?? 0) - context.facts.time),
        ].filter((ms) => ms > 0)
        return delays.length > 0 ? Math.min(...delays) : undefined
      }
    }
    return 0
  }

  private inputs(): unknown[] {
    const { runtime, cluster, cache } = this.leader
    const { row, removed, claim } = cluster.stored(this.name)
    const seen = seenOf(runtime.status, cluster.name, this.name)
    return [row, removed, claim, seen, cache.actual(this.name), cache.root?.kafkaClusterId, cluster.plugins.generation]
  }

  private context(now: number, halted: boolean): ReconcileContext {
    const { leader, name, statusWriter, rollout } = this
    const { runtime, cluster, cache } = leader
    const connectorKey = { cluster: cluster.name, name }
    const stored = cluster.stored(name)
    const declared = declare(connectorKey, stored, runtime.keyring)
    this.backoff.forgetObsolete(declared)
    const actual = cache.actual(name)
    const facts: Facts = {
      declared,
      removed: stored.removed,
      claim: stored.claim,
      claimed: stored.claim && runtime.keyring.openConfig(connectorKey, stored.claim.record.config).config,
      claimOutdated:
        Object.values(stored.claim?.record.config ?? {}).some((value) => runtime.keyring.isOutdated(value)) ||
        unsealedInClaim(leader, name).length > 0,
      actual,
      earlierIntent: earlierIntentOf(runtime.keyring, cluster.name, stored.claim, actual?.config),
      oldConfig: cache.hasOldConfig(name),
      safety: this.safety,
      halted,
      readOnly: cluster.settings.readOnly,
      kafkaClusterId: cache.root?.kafkaClusterId ?? null,
      canStop: !versionRefusal(cache.root?.version ?? null, 'stop'),
      drift: cluster.settings.drift,
      review: cluster.settings.review,
      awaitingState: rollout.awaitsState(now),
      staleStatus: rollout.isStale(now),
      autoRestart: cluster.settings.autoRestart,
      time: this.clock.read(stored.claim?.restarts?.nextAt, now),
      now,
      deferred: this.backoff.deferred(now),
    }
    return { leader, name, facts, statusWriter, rollout }
  }

  private async attempt(step: ReconcileStep, context: ReconcileContext): Promise<void> {
    const { log, cache, signal } = this.leader
    const backoffKey = backoffKeyOf(step)
    const fields = { connector: this.name, step: step.kind, repair: isRepair(step) }
    try {
      await apply(step, context)
      this.safety = afterSuccess(this.safety, step, performance.now())
      if (isRepair(step)) this.leader.repaired(this.name)
      else if ('live' in step) observeApply(this.leader.runtime, this.leader.cluster.name, step.live.at)
      if (backoffKey && step.kind !== 'await-queue') this.backoff.succeeded(backoffKey)
      if (isRepair(step)) {
        this.backoff.repaired(performance.now())
        const contestedFor = this.backoff.contestedFor()
        this.contestedUntil = contestedFor && Date.now() + contestedFor
        await recordRepair(step, context)
      }
      log[ROUTINE.includes(step.kind) ? 'debug' : 'info'](fields, 'Took a step')
    } catch (error) {
      if (!backoffKey || !isConnectError(error) || signal.aborted) throw error
      this.backoff.failed(backoffKey, context.facts.declared, error, performance.now())
      // Unless Connect rejected it, the call may have taken effect, so the next pass has to read the connector.
      if (error.code !== 'rejected') cache.set(this.name, undefined)
      this.safety = afterFailure(this.safety, step, error)
      log.warn({ ...fields, code: error.code, reason: error.message }, 'A step failed')
    }
  }

  /** Gives the rollout tracker this connector's status: its own if `ask`, and otherwise that of the last pass. */
  private async poll(ask: boolean): Promise<void> {
    const { cluster, cache, signal } = this.leader
    const staleTimedOut = this.rollout.staleTimedOut(performance.now())
    try {
      // This read queues behind the restart that an update causes, however slowly the old tasks stop.
      if (staleTimedOut) await cluster.connect.config(this.name, { signal })
      const quick = { signal, timeoutMs: POLL_TIMEOUT_MS }
      if (ask && this.rollout.wantsTaskConfigs())
        this.rollout.sawTaskConfigs(await cluster.connect.taskConfigs(this.name, quick).catch(() => []))
      if (ask || staleTimedOut) {
        const status = await cluster.connect.status(this.name, quick)
        const actual = cache.actual(this.name)
        if (actual?.exists) cache.set(this.name, { ...actual, status })
      }
      if (staleTimedOut) this.rollout.acceptStatus()
    } catch (error) {
      // A new connector has no status at first, and the pass reports a Connect that is away.
      if (!isConnectError(error)) throw error
      if (error.code === 'absent') cache.set(this.name, undefined)
      return
    }
    const status = cache.actual(this.name)?.status
    if (status) this.rollout.saw(status)
  }
}
