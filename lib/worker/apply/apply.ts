import { ConnectError, isConnectError } from '@/lib/adapters/connect/errors'
import type { CallOptions } from '@/lib/adapters/connect/transport'
import type { Live } from '@/lib/adapters/records/declared'
import { FORMAT, type Revision } from '@/lib/adapters/records/revision'
import type { Claim } from '@/lib/adapters/records/status'
import { VALIDATION_TIMEOUT_MS } from '@/lib/contract/schemas/validation'
import { ABSENT } from '@/lib/domain/connector/actual'
import type { Config, RunState } from '@/lib/domain/connector/config'
import { diffConfigs } from '@/lib/domain/connector/diff'
import { runStateOf } from '@/lib/domain/connector/health'
import { VALIDATION_TIMEOUT_MS } from '@/lib/domain/connector/validation'
import type { Ledger } from './status-writer'
import { publish } from '@/lib/worker/observe/publish'
import type { Watch } from '@/lib/worker/observe/rollout-tracker'
import type { Office } from '@/lib/worker/context'
import { configChanged, keysToSend, orderToSpend, type Facts } from '@/lib/worker/plan/facts'
import { stateToAsk, STOPPED_FOR_PAUSE } from '@/lib/worker/plan/pausing'
import type { Step } from '@/lib/worker/plan/plan'
import { replacing } from '@/lib/worker/plan/replaced'
import { tell } from './events'
import { sealRecord, unsealedInClaim } from './redact'

const STEP_TIMEOUT_MS = 30_000
const EXPLAIN_AFTER_MS = 6000
const SLOW =
  'Kafka Connect has not answered for this config yet. It validates a config first, which is slow when an address in it does not answer. Patchbay keeps trying.'

export interface Job {
  office: Office
  name: string
  facts: Facts
  ledger: Ledger
  watch: Watch
}

/** Carries out one step, and tells the survey what it learnt. A `ConnectError` means that the step has to wait. */
export async function apply(step: Step, job: Job): Promise<void> {
  const { facts, ledger } = job
  switch (step.kind) {
    case 'create':
      return create(job, step.live)
    case 'update':
      return update(job, step.live)
    case 'set-state':
      return setState(job, step.live)
    case 'delete':
      return remove(job)
    case 'restart':
      return restart(job)
    case 'schedule':
      return ledger.writeClaim({ ...facts.claim!, restarts: step.restarts })
    case 'restored':
      return ledger.writeClaim({ ...facts.claim!, restored: step.revision })
    case 'abandon':
      if (await lookUp(job)) return
      return ledger.writeClaim(null)
    case 'release':
      return ledger.writeClaim(null)
    case 'demote':
      return ledger.writeClaim({
        ...facts.claim!,
        phase: 'intent',
        kafkaClusterId: facts.kafkaClusterId,
        replaced: undefined,
      })
    case 'reseal': {
      const { record } = facts.claim!
      const connectorKey = { cluster: job.office.cluster.name, name: job.name }
      const { keyring } = job.office.runtime
      const unsealed = new Set(unsealedInClaim(job.office, job.name))
      const config = keyring.sealConfig(connectorKey, keyring.resealConfig(connectorKey, record.config), unsealed)
      return ledger.writeClaim({ ...facts.claim!, record: { ...record, config } })
    }
    case 'note':
      return ledger.writeClaim(await claimFor(job, step.record))
    case 'claim': {
      // A request that the create has met in passing is spent, or it would lift a later brake.
      const { state, stateRevision } =
        step.landed && step.landed.state !== step.record.state ? step.landed : step.record
      const claim = await claimFor(job, step.record)
      return ledger.writeClaim({
        ...claim,
        phase: 'applied',
        state,
        stateRevision: step.stateDone ? stateRevision : null,
        ignoredKeys: step.maskedKeys ?? claim.ignoredKeys,
        unsureKeys: step.landed ? keysToSend(facts, facts.actual!.config!) : claim.unsureKeys,
        replaced: undefined,
      })
    }
  }
}

/** The claim with this record in it, or else a new intent. */
async function claimFor({ office, name, facts }: Job, record: Revision): Promise<Claim> {
  const { claim, declared } = facts
  const order = orderToSpend(facts)
  return {
    format: FORMAT,
    phase: 'intent',
    state: record.state,
    stateRevision: null,
    ignoredKeys: [],
    ...claim,
    kafkaClusterId: facts.kafkaClusterId ?? claim?.kafkaClusterId ?? null,
    team: record.team,
    record: await sealRecord(office, name, record),
    offset: declared.kind === 'live' ? declared.offset : claim?.offset,
    restarts: declared.kind === 'live' && configChanged(facts, declared) ? undefined : claim?.restarts,
    unsureKeys: record === claim?.record ? claim.unsureKeys : undefined,
    replaced: record === claim?.record ? claim.replaced : replacing(office.runtime.keyring, office.cluster.name, facts),
    // Control holds one order per name, so earlier ones cannot come back.
    spentOrders: order ? [order] : (claim?.spentOrders ?? []),
  }
}

/**
 * If a write lands unnoted and the registry is then rolled back, record and claim agree while Connect has neither. A
 * repair mends that, so the claim is warned ahead only where none would come: under `report`, and for masked keys.
 */
async function noteAhead({ facts, ledger }: Job, config: Config): Promise<void> {
  const { claim, drift } = facts
  if (claim?.phase !== 'applied') return
  const unsureKeys = keysToSend(facts, config)
  if (unsureKeys.length === (claim.unsureKeys?.length ?? 0)) return
  if (drift === 'report' || unsureKeys.some((key) => claim.ignoredKeys.includes(key)))
    await ledger.writeClaim({ ...claim, unsureKeys })
}

function callOptions({ office }: Job): CallOptions {
  office.assertLeading()
  return { signal: office.signal, timeoutMs: STEP_TIMEOUT_MS }
}

/** Sends a config, and waits for as long as Connect may validate it. A long wait is published as the reason. */
async function sendConfig(job: Job, send: (options: CallOptions) => Promise<Config>): Promise<Config> {
  let explaining: Promise<unknown> | undefined
  const timer = setTimeout(() => {
    const progress = { setback: new ConnectError('retry', SLOW), settling: false, doubtful: job.facts.doubtful }
    // If Kafka does not take this note, the write that follows the answer fails too, and is reported.
    explaining = publish(job, progress).catch(() => undefined)
  }, EXPLAIN_AFTER_MS)
  try {
    return await send({ ...callOptions(job), timeoutMs: VALIDATION_TIMEOUT_MS })
  } finally {
    clearTimeout(timer)
    await explaining
  }
}

const keysAltered = (sent: Config, answer: Config): string[] => diffConfigs(sent, answer).map(({ key }) => key)

/** Asks Connect about this one name. Resolves to whether it exists. */
async function lookUp(job: Job): Promise<boolean> {
  const { office, name } = job
  const { connect } = office.cluster
  try {
    const config = await connect.config(name, callOptions(job))
    const status = await connect.status(name, callOptions(job)).catch(() => undefined)
    office.survey.learn(name, { exists: true, config, status })
    return true
  } catch (error) {
    if (!isConnectError(error, 'absent')) throw error
    office.survey.learn(name, ABSENT)
    return false
  }
}

/** Resolves once Connect has got to the end of its queue as it is now. */
export async function passQueue(job: Job): Promise<void> {
  await job.office.cluster.connect.config(job.name, callOptions(job)).catch((error: unknown) => {
    // Any answer will do.
    if (!isConnectError(error) || error.code === 'unreachable') throw error
  })
}

/** History has the pause that someone asked for, so it is also told what was done about it. */
async function tellOfStop(job: Job, { record }: Live, asked: RunState): Promise<void> {
  if (asked === record.state || runStateOf(job.facts.actual?.status) === 'stopped') return
  await tell(job, { action: 'stop', comment: STOPPED_FOR_PAUSE })
}

async function create(job: Job, live: Live): Promise<void> {
  const { record, config } = live
  const state = stateToAsk(job.facts, live)
  const { office, name, facts, ledger } = job
  const { connect } = office.cluster
  const claim = { ...(await claimFor(job, record)), state: record.state }
  if (claim.phase === 'intent' && facts.claim?.record.revision !== record.revision) await ledger.writeClaim(claim)
  await noteAhead(job, config)

  let stateDone = true
  let answer: Config
  try {
    answer = await sendConfig(job, (options) => connect.create(name, config, state, options)).catch(
      (error: unknown) => {
        // Connect before 3.7 starts every connector, so another state takes a step of its own.
        if (!isConnectError(error, 'rejected') || !/Unrecognized field "initial_state"/.test(error.detail)) throw error
        stateDone = record.state === 'running'
        return sendConfig(job, (options) => connect.create(name, config, undefined, options))
      },
    )
  } catch (error) {
    if (isConnectError(error, 'exists') && (await lookUp(job))) return
    throw error
  }

  office.survey.learn(name, { exists: true, config: answer })
  job.watch.expect(state, performance.now())
  const stateRevision = stateDone ? record.stateRevision : null
  const ignoredKeys = keysAltered(config, answer)
  await ledger.writeClaim({ ...claim, phase: 'applied', stateRevision, ignoredKeys, replaced: undefined })
  if (stateDone) await tellOfStop(job, live, state)
}

async function update(job: Job, { record, config }: Live): Promise<void> {
  const { office, name } = job
  const claim = await claimFor(job, record)
  await noteAhead(job, config)
  const answer = await sendConfig(job, (options) => office.cluster.connect.update(name, config, options))
  office.survey.learn(name, { exists: true, config: answer })
  job.watch.distrust(performance.now(), diffConfigs(job.facts.actual?.config ?? {}, answer))
  await job.ledger.writeClaim({ ...claim, ignoredKeys: keysAltered(config, answer) })
}

async function setState(job: Job, live: Live): Promise<void> {
  const { office, name, facts } = job
  const { state, stateRevision } = live.record
  const asked = stateToAsk(facts, live)
  try {
    await office.cluster.connect.setState(name, asked, callOptions(job))
  } catch (error) {
    if (!isConnectError(error, 'absent')) throw error
    return office.survey.learn(name, ABSENT)
  }
  office.survey.learn(name, facts.actual)
  job.watch.expect(asked, performance.now())
  await job.ledger.writeClaim({ ...facts.claim!, state, stateRevision })
  await tellOfStop(job, live, asked)
}

/** Connect keeps its target state through a restart, so this lifts no pause, not even one that a failure hides. */
async function restart(job: Job): Promise<void> {
  const { office, name, facts } = job
  await office.cluster.connect.restart(name, 'failed', callOptions(job))
  // The status at hand still shows the failure that this restart answers.
  office.survey.learn(name, undefined)
  const count = (facts.claim!.restarts?.count ?? 0) + 1
  await job.ledger.writeClaim({ ...facts.claim!, restarts: { count, lastAt: Date.now() } })
  await tell(job, { action: 'auto-restart', comment: `Restart ${count} of what had failed.` })
}

async function remove(job: Job): Promise<void> {
  const { office, name, facts } = job
  const { connect } = office.cluster
  // The last pass is seconds old, and a deletion on the wrong cluster cannot be repaired.
  const { kafkaClusterId } = await connect.root(callOptions(job))
  if (kafkaClusterId !== facts.kafkaClusterId)
    throw new ConnectError('retry', "Another Kafka cluster is behind Kafka Connect's address.")
  // A record that arrived during that call overtakes the order.
  if ((office.cluster.registry.get(name)?.kind ?? 'tombstone') !== 'tombstone') return

  try {
    await connect.delete(name, callOptions(job))
  } catch (error) {
    if (!isConnectError(error, 'absent')) throw error
  }
  office.survey.learn(name, ABSENT)
  await job.ledger.writeClaim(null)
}
