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
import { publish } from '@/lib/worker/observe/publish'
import { configChanged, keysToSend, orderToSpend } from '@/lib/worker/plan/facts'
import { stateToAsk, STOPPED_FOR_PAUSE } from '@/lib/worker/plan/pausing'
import { replacing } from '@/lib/worker/plan/replaced'
import type { ReconcileStep } from '@/lib/worker/plan/steps'
import type { ReconcileContext } from '@/lib/worker/reconcile-context'
import { recordEvent } from './events'
import { sealRecord, unsealedInClaim } from './redact'

const STEP_TIMEOUT_MS = 30_000
const EXPLAIN_AFTER_MS = 6000
const SLOW =
  'Kafka Connect has not answered for this config yet. It validates a config first, which is slow when an address in it does not answer. Patchbay keeps trying.'

/**
 * Carries out one step, and puts what Connect answered into the cache. An intent is stored before a create, and the
 * claim after each call, so a crash at any point leaves facts from which the plan goes on. A `ConnectError` means that
 * the step has to back off.
 */
export async function apply(step: ReconcileStep, context: ReconcileContext): Promise<void> {
  const { leader, name, facts, statusWriter } = context
  switch (step.kind) {
    case 'confirm-order':
      return void (await Promise.all([leader.cluster.registry.readToEnd(), leader.runtime.control.readToEnd()]))
    case 'reread-config':
      return leader.cache.set(name, undefined)
    case 'await-queue':
      return awaitConnectQueue(context)
    case 'create':
      return create(context, step.live)
    case 'update':
      return update(context, step.live)
    case 'set-state':
      return setState(context, step.live)
    case 'delete':
      return remove(context)
    case 'restart':
      return restart(context)
    case 'schedule':
      return statusWriter.writeClaim({ ...facts.claim!, restarts: step.restarts })
    case 'restored':
      return statusWriter.writeClaim({ ...facts.claim!, restored: step.revision })
    case 'abandon':
      if (await lookUp(context)) return
      return statusWriter.writeClaim(null)
    case 'release':
      return statusWriter.writeClaim(null)
    case 'demote':
      return statusWriter.writeClaim({
        ...facts.claim!,
        phase: 'intent',
        kafkaClusterId: facts.kafkaClusterId,
        replaced: undefined,
      })
    case 'reseal': {
      const { record } = facts.claim!
      const connectorKey = { cluster: leader.cluster.name, name }
      const { keyring } = leader.runtime
      const unsealed = new Set(unsealedInClaim(leader, name))
      const config = keyring.sealConfig(connectorKey, keyring.resealConfig(connectorKey, record.config), unsealed)
      return statusWriter.writeClaim({ ...facts.claim!, record: { ...record, config } })
    }
    case 'note':
      return statusWriter.writeClaim(await claimFor(context, step.record))
    case 'claim': {
      // A run state that the create has already set counts as carried out, or it would undo a later direct pause.
      const { state, stateRevision } =
        step.earlierIntent && step.earlierIntent.state !== step.record.state ? step.earlierIntent : step.record
      const claim = await claimFor(context, step.record)
      return statusWriter.writeClaim({
        ...claim,
        phase: 'applied',
        state,
        stateRevision: step.stateDone ? stateRevision : null,
        ignoredKeys: step.maskedKeys ?? claim.ignoredKeys,
        unsureKeys: step.earlierIntent ? keysToSend(facts, facts.actual!.config!) : claim.unsureKeys,
        replaced: undefined,
      })
    }
  }
}

/** The claim with this record in it, or else a new intent. */
async function claimFor({ leader, name, facts }: ReconcileContext, record: Revision): Promise<Claim> {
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
    record: await sealRecord(leader, name, record),
    offset: declared.kind === 'live' ? declared.offset : claim?.offset,
    restarts: declared.kind === 'live' && configChanged(facts, declared) ? undefined : claim?.restarts,
    unsureKeys: record === claim?.record ? claim.unsureKeys : undefined,
    replaced: record === claim?.record ? claim.replaced : replacing(leader.runtime.keyring, leader.cluster.name, facts),
    // Control holds one order per name, so earlier ones cannot come back.
    spentOrders: order ? [order] : (claim?.spentOrders ?? []),
  }
}

/**
 * If a write lands unnoted and the registry is then rolled back, record and claim agree while Connect has neither. A
 * repair corrects that, so the keys are noted first only where none would come: under `report`, and for masked keys.
 */
async function noteUnsureKeys({ facts, statusWriter }: ReconcileContext, config: Config): Promise<void> {
  const { claim, drift } = facts
  if (claim?.phase !== 'applied') return
  const unsureKeys = keysToSend(facts, config)
  if (unsureKeys.length === (claim.unsureKeys?.length ?? 0)) return
  if (drift === 'report' || unsureKeys.some((key) => claim.ignoredKeys.includes(key)))
    await statusWriter.writeClaim({ ...claim, unsureKeys })
}

function callOptions({ leader }: ReconcileContext): CallOptions {
  leader.assertLeading()
  return { signal: leader.signal, timeoutMs: STEP_TIMEOUT_MS }
}

/** Sends a config, and waits for as long as Connect may validate it. A long wait is published as the reason. */
async function sendConfig(context: ReconcileContext, send: (options: CallOptions) => Promise<Config>): Promise<Config> {
  let explaining: Promise<unknown> | undefined
  const timer = setTimeout(() => {
    const progress = {
      stepError: new ConnectError('retry', SLOW),
      settling: false,
      staleStatus: context.facts.staleStatus,
    }
    // If Kafka does not take this note, the write that follows the answer fails too, and is reported.
    explaining = publish(context, progress).catch(() => undefined)
  }, EXPLAIN_AFTER_MS)
  try {
    return await send({ ...callOptions(context), timeoutMs: VALIDATION_TIMEOUT_MS })
  } finally {
    clearTimeout(timer)
    await explaining
  }
}

const keysAltered = (sent: Config, answer: Config): string[] => diffConfigs(sent, answer).map(({ key }) => key)

/** Asks Connect about this one name. Resolves to whether it exists. */
async function lookUp(context: ReconcileContext): Promise<boolean> {
  const { leader, name } = context
  const { connect } = leader.cluster
  try {
    const config = await connect.config(name, callOptions(context))
    const status = await connect.status(name, callOptions(context)).catch(() => undefined)
    leader.cache.set(name, { exists: true, config, status })
    return true
  } catch (error) {
    if (!isConnectError(error, 'absent')) throw error
    leader.cache.set(name, ABSENT)
    return false
  }
}

/** Resolves once Connect has got to the end of its queue as it is now. */
async function awaitConnectQueue(context: ReconcileContext): Promise<void> {
  await context.leader.cluster.connect.config(context.name, callOptions(context)).catch((error: unknown) => {
    // An error that Connect itself gives has passed through the queue too.
    if (!isConnectError(error) || error.code === 'unreachable') throw error
  })
}

/** History has the pause that someone asked for, so it is also told what was done about it. */
async function recordStop(context: ReconcileContext, { record }: Live, asked: RunState): Promise<void> {
  if (asked === record.state || runStateOf(context.facts.actual?.status) === 'stopped') return
  await recordEvent(context, { action: 'stop', comment: STOPPED_FOR_PAUSE })
}

async function create(context: ReconcileContext, live: Live): Promise<void> {
  const { record, config } = live
  const state = stateToAsk(context.facts, live)
  const { leader, name, facts, statusWriter } = context
  const { connect } = leader.cluster
  const claim = { ...(await claimFor(context, record)), state: record.state }
  if (claim.phase === 'intent' && facts.claim?.record.revision !== record.revision) await statusWriter.writeClaim(claim)
  await noteUnsureKeys(context, config)

  let stateDone = true
  let answer: Config
  try {
    answer = await sendConfig(context, (options) => connect.create(name, config, state, options)).catch(
      (error: unknown) => {
        // Connect before 3.7 starts every connector, so another state takes a step of its own.
        if (!isConnectError(error, 'rejected') || !/Unrecognized field "initial_state"/.test(error.detail)) throw error
        stateDone = record.state === 'running'
        return sendConfig(context, (options) => connect.create(name, config, undefined, options))
      },
    )
  } catch (error) {
    if (isConnectError(error, 'exists') && (await lookUp(context))) return
    throw error
  }

  leader.cache.set(name, { exists: true, config: answer })
  context.rollout.expect(state, performance.now())
  const stateRevision = stateDone ? record.stateRevision : null
  const ignoredKeys = keysAltered(config, answer)
  await statusWriter.writeClaim({ ...claim, phase: 'applied', stateRevision, ignoredKeys, replaced: undefined })
  if (stateDone) await recordStop(context, live, state)
}

async function update(context: ReconcileContext, { record, config }: Live): Promise<void> {
  const { leader, name } = context
  const claim = await claimFor(context, record)
  await noteUnsureKeys(context, config)
  const answer = await sendConfig(context, (options) => leader.cluster.connect.update(name, config, options))
  leader.cache.set(name, { exists: true, config: answer })
  context.rollout.expectConfig(performance.now(), diffConfigs(context.facts.actual?.config ?? {}, answer))
  await context.statusWriter.writeClaim({ ...claim, ignoredKeys: keysAltered(config, answer) })
}

async function setState(context: ReconcileContext, live: Live): Promise<void> {
  const { leader, name, facts } = context
  const { state, stateRevision } = live.record
  const asked = stateToAsk(facts, live)
  try {
    await leader.cluster.connect.setState(name, asked, callOptions(context))
  } catch (error) {
    if (!isConnectError(error, 'absent')) throw error
    return leader.cache.set(name, ABSENT)
  }
  leader.cache.set(name, facts.actual)
  context.rollout.expect(asked, performance.now())
  await context.statusWriter.writeClaim({ ...facts.claim!, state, stateRevision })
  await recordStop(context, live, asked)
}

/** Connect keeps its target state through a restart, so this lifts no pause, not even one that a failure hides. */
async function restart(context: ReconcileContext): Promise<void> {
  const { leader, name, facts } = context
  await leader.cluster.connect.restart(name, 'failed', callOptions(context))
  // The status at hand still shows the failure that this restart answers.
  leader.cache.set(name, undefined)
  const count = (facts.claim!.restarts?.count ?? 0) + 1
  await context.statusWriter.writeClaim({ ...facts.claim!, restarts: { count, lastAt: Date.now() } })
  await recordEvent(context, { action: 'auto-restart', comment: `Restart ${count} of what had failed.` })
}

async function remove(context: ReconcileContext): Promise<void> {
  const { leader, name, facts } = context
  const { connect } = leader.cluster
  // The last pass is seconds old, and a deletion on the wrong cluster cannot be repaired.
  const { kafkaClusterId } = await connect.root(callOptions(context))
  if (kafkaClusterId !== facts.kafkaClusterId)
    throw new ConnectError('retry', "Another Kafka cluster is behind Kafka Connect's address.")
  // A record that arrived during that call overtakes the order.
  if ((leader.cluster.registry.get(name)?.kind ?? 'tombstone') !== 'tombstone') return

  try {
    await connect.delete(name, callOptions(context))
  } catch (error) {
    if (!isConnectError(error, 'absent')) throw error
  }
  leader.cache.set(name, ABSENT)
  await context.statusWriter.writeClaim(null)
}
