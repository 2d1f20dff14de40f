import { isConnectError } from '@/lib/adapters/connect/errors'
import { observeApply } from '@/lib/adapters/metrics/instruments'
import { declare } from '@/lib/adapters/records/declared'
import { seenOf } from '@/lib/adapters/records/status'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import { apply, passQueue, type Job } from './apply/apply'
import { audit } from './apply/audit'
import { recordDrift, recordRepair } from './apply/drift'
import { unsealedInClaim } from './apply/redact'
import { Setbacks } from './apply/backoff'
import { Ledger } from './apply/status-writer'
import { publish } from './observe/publish'
import { TASKLESS_GRACE_MS } from './observe/seen'
import { Watch } from './observe/rollout-tracker'
import type { Office } from './context'
import { orderToSpend, type Facts } from './plan/facts'
import { concernOf, isRepair, plan, type Step } from './plan/plan'
import { landedOf } from './plan/replaced'
import { RestartClock } from './restart-clock'
import { restartAlarm } from './plan/restarts'

/** A name that keeps changing goes to the back of the queue after this many rounds. */
const MAX_ROUNDS = 10
const POLL_TIMEOUT_MS = 2000
/** Connect queues a write before its validation and again after it, so a removal has to let that much time pass. */
const VALIDATION_MS = 1000
/** A connector that was just created has no status yet, and asking for one only slows its start. */
const FIRST_LOOK_MS = 60

export interface Turn {
  /** While a cluster is halted, Connect's word is about some other cluster. */
  halted(): boolean
  /** Whether single statuses may be polled. With many names on the move, the pass is cheaper. */
  mayPoll: boolean
}

/** The order that a step would carry out or spend. */
function orderAtStake(step: Step, facts: Facts): string | undefined {
  if (step.kind === 'demote') return undefined
  return facts.declared.kind === 'absent' ? facts.declared.order?.id : orderToSpend(facts)
}

/** Looks after one name for one term. The queue never gives it two turns at once. */
export class Steward {
  private readonly ledger: Ledger
  private readonly watch = new Watch()
  private readonly clock = new RestartClock()
  private readonly setbacks = new Setbacks()
  /** What the last turn went by, if it ended well. */
  private restingOn?: unknown[]
  /** Whose call may have left a config on its way into Connect. */
  private unanswered?: 'ours' | 'a former leader'
  private removableAt = 0
  private contestedUntil?: number

  constructor(
    private readonly office: Office,
    private readonly name: string,
  ) {
    this.ledger = new Ledger(office, name)
    // A claim comes before any write.
    if (office.cluster.stored(name).claim) this.unanswered = 'a former leader'
  }

  /** Rows and sightings are replaced and never changed, so a pass spends a few comparisons on an unchanged name. */
  isResting(): boolean {
    const { restingOn } = this
    return !!restingOn && this.inputs().every((input, index) => input === restingOn[index])
  }

  isWatching(): boolean {
    return this.watch.active(performance.now())
  }

  /** Takes every step that is due, and publishes the result. Resolves to the delay until it wants another turn. */
  async takeTurn(turn: Turn): Promise<number | undefined> {
    this.restingOn = undefined
    let confirmedOrder: string | undefined
    let polled = false

    for (let round = 0; round < MAX_ROUNDS; round++) {
      await this.ledger.readBack()
      const [now, inputs, halted] = [performance.now(), this.inputs(), turn.halted()]
      const job = this.job(now)
      if (await audit(job)) continue
      if (halted) return undefined

      const settling = this.watch.active(now)
      const { contestedUntil } = this
      const progress = { setback: this.setbacks.cause(now), settling, doubtful: job.facts.doubtful, contestedUntil }
      const recorded = await recordDrift(job)
      if (recorded) {
        await publish(job, progress, recorded)
        continue
      }

      const step = this.office.cluster.settings.readOnly ? undefined : plan(job.facts)
      const order = step && orderAtStake(step, job.facts)
      if (order && order !== confirmedOrder) {
        // The two topics are read apart: a tombstone may be on its way, or a newer record.
        await Promise.all([this.office.cluster.registry.readToEnd(), this.office.runtime.control.readToEnd()])
        confirmedOrder = order
      } else if (step && job.facts.claim?.phase !== 'applied' && this.office.survey.hasOldConfig(this.name)) {
        // Only its config says whose connector this is, so the next pass has to read it anew.
        this.office.survey.learn(this.name, undefined)
      } else if (step) {
        await this.attempt(step, job)
        // Among many creates, the pass takes it from here: their statuses are then written together, and once.
        const started = step.kind === 'create' && step.live.record.state === 'running' && this.isWatching()
        if (started) return turn.mayPoll ? FIRST_LOOK_MS : undefined
        confirmedOrder = undefined
        polled = false
      } else if (!polled && this.watch.active(now) && job.facts.actual?.exists) {
        await this.poll(turn.mayPoll)
        polled = true
      } else {
        const seen = await publish(job, progress)
        if (settling) return turn.mayPoll ? this.watch.pollDelay(now) : undefined
        this.restingOn = inputs
        if (seen?.sync === 'synced' && this.unanswered === 'a former leader') this.unanswered = undefined
        const nextTry = this.setbacks.nextTry(now)
        const alarms = [restartAlarm(job.facts), seen?.tasklessSince && seen.tasklessSince + TASKLESS_GRACE_MS]
        const delays = [
          (nextTry ?? 0) - now,
          this.removableAt - now,
          ...alarms.map((at) => (at ?? 0) - job.facts.time),
        ].filter((ms) => ms > 0)
        return delays.length > 0 ? Math.min(...delays) : undefined
      }
    }
    return 0
  }

  private inputs(): unknown[] {
    const { runtime, cluster, survey } = this.office
    const { row, removed, claim } = cluster.stored(this.name)
    const seen = seenOf(runtime.status, cluster.name, this.name)
    return [
      row,
      removed,
      claim,
      seen,
      survey.actual(this.name),
      survey.root?.kafkaClusterId,
      cluster.plugins.generation,
    ]
  }

  private job(now: number): Job {
    const { office, name, ledger, watch } = this
    const { runtime, cluster, survey } = office
    const connectorKey = { cluster: cluster.name, name }
    const stored = cluster.stored(name)
    const declared = declare(connectorKey, stored, runtime.keyring)
    this.setbacks.review(declared)
    const actual = survey.actual(name)
    const facts: Facts = {
      declared,
      removed: stored.removed,
      claim: stored.claim,
      claimed: stored.claim && runtime.keyring.openConfig(connectorKey, stored.claim.record.config).config,
      claimOutdated:
        Object.values(stored.claim?.record.config ?? {}).some((value) => runtime.keyring.isOutdated(value)) ||
        unsealedInClaim(office, name).length > 0,
      actual,
      landed: landedOf(runtime.keyring, cluster.name, stored.claim, actual?.config),
      unanswered: !!this.unanswered,
      kafkaClusterId: survey.root?.kafkaClusterId ?? null,
      canStop: !versionRefusal(survey.root?.version ?? null, 'stop'),
      drift: cluster.settings.drift,
      review: cluster.settings.review,
      awaitingState: watch.awaitsState(now),
      doubtful: watch.doubts(now),
      autoRestart: cluster.settings.autoRestart,
      time: this.clock.read(stored.claim?.restarts?.nextAt, now),
      deferred: [...this.setbacks.deferred(now), ...(now < this.removableAt ? (['removal'] as const) : [])],
    }
    return { office, name, facts, ledger, watch }
  }

  private async attempt(step: Step, job: Job): Promise<void> {
    const { log, survey, signal } = this.office
    const concern = concernOf(step)
    const fields = { connector: this.name, step: step.kind, repair: isRepair(step) }
    try {
      if (concern === 'removal' && this.unanswered) {
        // A create or an update that landed afterwards would undo it.
        await passQueue(job)
        this.unanswered = undefined
        this.removableAt = performance.now() + VALIDATION_MS
        return
      }
      await apply(step, job)
      if (isRepair(step)) this.office.repaired(this.name)
      else if ('live' in step) observeApply(this.office.runtime, this.office.cluster.name, step.live.at)
      if (concern) this.setbacks.succeeded(concern)
      if (concern === 'config') this.unanswered = undefined
      if (isRepair(step)) {
        this.setbacks.repaired(performance.now())
        const contestedFor = this.setbacks.contestedFor()
        this.contestedUntil = contestedFor && Date.now() + contestedFor
        await recordRepair(step, job)
      }
      log[step.kind === 'note' || step.kind === 'schedule' ? 'debug' : 'info'](fields, 'Took a step')
    } catch (error) {
      if (!concern || !isConnectError(error) || signal.aborted) throw error
      this.setbacks.failed(concern, job.facts.declared, error, performance.now())
      // Anything but a refusal may have happened all the same: look before trying again.
      if (error.code !== 'rejected') survey.learn(this.name, undefined)
      if (error.code !== 'rejected' && concern === 'config') this.unanswered = 'ours'
      log.warn({ ...fields, code: error.code, reason: error.message }, 'A step failed')
    }
  }

  /** Shows the watch this connector's status: its own if `ask`, and otherwise that of the last pass. */
  private async poll(ask: boolean): Promise<void> {
    const { cluster, survey, signal } = this.office
    const doubtIsOld = this.watch.doubtIsOld(performance.now())
    try {
      // This read queues behind the restart that an update causes, however slowly the old tasks stop.
      if (doubtIsOld) await cluster.connect.config(this.name, { signal })
      const quick = { signal, timeoutMs: POLL_TIMEOUT_MS }
      if (ask && this.watch.wantsTaskConfigs())
        this.watch.sawTaskConfigs(await cluster.connect.taskConfigs(this.name, quick).catch(() => []))
      if (ask || doubtIsOld) {
        const status = await cluster.connect.status(this.name, quick)
        const actual = survey.actual(this.name)
        if (actual?.exists) survey.learn(this.name, { ...actual, status })
      }
      if (doubtIsOld) this.watch.trust()
    } catch (error) {
      // A new connector has no status at first, and the pass reports a Connect that is away.
      if (!isConnectError(error)) throw error
      if (error.code === 'absent') survey.learn(this.name, undefined)
      return
    }
    const status = survey.actual(this.name)?.status
    if (status) this.watch.saw(status)
  }
}
