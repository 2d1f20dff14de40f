import assert from 'node:assert/strict'
import { expect, it } from 'vitest'
import { ConnectError } from '@/lib/adapters/connect/errors'
import { declare, isHeld } from '@/lib/adapters/records/declared'
import { Keyring } from '@/lib/adapters/records/keyring'
import { recordMessage, registryDecoder, tombstoneMessage } from '@/lib/adapters/records/registry'
import { isReplay, nextSequence } from '@/lib/adapters/records/replay'
import { sameConfig } from '@/lib/domain/connector/diff'
import { toBackupRecord } from '@/lib/tools/backup/entries'
import { planRestore, withOffset } from '@/lib/tools/backup/restore-plan'
import { apply } from './apply/apply'
import { plan } from './plan/plan'
import { earlierIntentOf } from './plan/replaced'
import { afterFailure, afterSuccess, afterSync, initialSafety, VALIDATION_MS } from './plan/safety'
import { syncStatusOf } from './plan/sync-status'

/**
 * One name, under random events. The records, `declare`, `plan` with its safety rules, and `apply` are the real ones;
 * Connect and the web are models. Connect has no conditional write, so a step sees all that came before it in Connect,
 * except that a create can be raced or land late, and a config can be that of an earlier pass.
 */

const RUNS = 4000
const EVENTS = 40
const KEY = { cluster: 'dev', name: 'a' }
const STATES = ['running', 'paused', 'stopped']
const keyring = new Keyring([Buffer.alloc(32).toString('base64')])
const signer = { cluster: 'dev', keyring }
const decodeRegistry = registryDecoder(signer)
const CRASH = new Error('crash')
const TIMEOUT = new ConnectError('unreachable', 'timeout')

function generator(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1
  return (choices) => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return choices[(state >>> 8) % choices.length]
  }
}

const logRecord = (key, value, headers = {}, offset = 0) => ({
  partition: 0,
  key,
  offset,
  timestamp: 1,
  value: value === null ? null : Buffer.from(value),
  headers: Object.fromEntries(Object.entries<string>(headers).map(([name, text]) => [name, Buffer.from(text)])),
})

function createWorld(seed, calls) {
  const pick = generator(seed)
  const [drift, review] = [pick(['repair', 'report']), pick([false, false, true])]
  const [masks, transactions] = [pick([false, false, true]), pick([true, true, false])]
  const trace = [JSON.stringify({ seed, drift, review, masks, transactions })]
  let [ids, offset, clock] = [0, 0, 0]
  let raw, row, removed, claim, connector, fault, step
  /** The worker's copy of a topic that it has not read to the end, and of a config from an earlier pass. */
  let behind, keptConfig
  let safety = initialSafety(undefined)
  /** The creates that wait in Connect's queue, and every config that the present intent and those before it had. */
  let [queued, intended] = [[], []]
  /** What is true, whatever the records say. */
  const truth = { ordered: false, owed: false, halfWritten: false, inherited: false, stateSettled: undefined }

  const declared = () => declare(KEY, { row, removed, claim }, keyring)
  const read = () => ({ row, removed, claim, ...behind })
  const anyConfig = () => ({ name: 'a', period: pick(['1', '2']), password: pick(['x', 'y']) })
  const shown = () => (masks ? { ...connector.config, password: '•' } : connector.config)
  const wasIntended = () => intended.some((config) => sameConfig(config, shown()))
  const recognised = () => !!claim && (sameConfig(claim.record.config, shown(), claim.ignoredKeys) || wasIntended())
  const actual = () =>
    connector
      ? { exists: true, config: shown(), status: { connector: { state: connector.state.toUpperCase() }, tasks: [] } }
      : { exists: false }
  const facts = (stored = { row, removed, claim }, seen = actual()): Parameters<typeof plan>[0] =>
    ({
      declared: declare(KEY, stored, keyring),
      removed: stored.removed,
      claim,
      claimed: claim?.record.config,
      actual: seen,
      earlierIntent: earlierIntentOf(keyring, 'dev', claim, seen.config),
      safety,
      now: clock,
      kafkaClusterId: 'k',
      drift,
      review,
      autoRestart: { enabled: false },
      deferred: [],
    }) as never
  /** What the worker would go on to do, with none of its checks left to make. */
  const unchecked = (given) => plan({ ...given, safety: { confirmedOrder: given.declared.order?.id } })
  const sync = () => syncStatusOf(facts(), facts().actual!)?.sync

  function store(record) {
    raw = record
    row = record && decodeRegistry(record)
  }
  function produce({ value, headers = {} }) {
    store({ ...logRecord('a', value, headers, offset++), timestamp: ++ids })
    if (value !== null) Object.assign(truth, { owed: false, halfWritten: false })
    truth.inherited ||= row.kind === 'outside'
  }
  /** Nothing but an equal config proves that a connector without an applied claim is ours. */
  function loseProof() {
    if (connector && claim?.phase !== 'applied' && !recognised()) connector.ours = false
  }
  function twin(config) {
    if (connector || masks) return
    connector = { config, state: 'running', ours: claim?.phase === 'applied', tampered: true, setDirectly: true }
  }

  function save(config, state?) {
    const now = declared()
    if (['unmanaged', 'deleting'].includes(sync()!)) return
    const before = now.kind === 'live' ? now.record : undefined
    const revision = `r${++ids}`
    const kept = before && !state ? before : { state: state ?? 'running', stateRevision: revision }
    const record = { revision, config, team: null, state: kept.state, stateRevision: kept.stateRevision, author: 'ada' }
    produce(recordMessage('registry', signer, 'a', { ...record, sequence: nextSequence({ row, removed, claim }) }))
    assert(!isReplay({ row, removed, claim }), 'a save is taken for a replay')
    if (record.stateRevision === revision) truth.inherited = false
    if (!transactions && pick([true, false])) return
    removed = undefined
    truth.ordered = false
  }
  function order(kind) {
    if ([undefined, 'unmanaged', 'deleting'].includes(sync())) return
    const now = declared()
    const record = (now.kind === 'absent' ? undefined : now.record) ?? claim?.record ?? null
    removed = {
      format: 1,
      id: `o${++ids}`,
      order: kind,
      at: 1,
      author: 'ada',
      record,
      offset: row?.offset ?? null,
      recordAt: row?.at,
      sequence: nextSequence({ row, removed, claim }),
    }
    truth.ordered = kind === 'delete'
    truth.owed = false
    if ((truth.halfWritten = !transactions && pick([true, false, false]))) return
    produce(tombstoneMessage('registry', signer, 'a', removed))
    truth.owed = kind === 'delete'
  }
  function restore() {
    const entry = (topic, record) => (record ? [toBackupRecord({ topic, cluster: 'dev' }, record, keyring)] : [])
    const entries = [
      ...entry('registry', raw),
      ...entry('status', claim && logRecord('claim/dev/a', JSON.stringify(claim))),
      ...entry('control', removed && logRecord('removed/dev/a', JSON.stringify(removed))),
    ]
    const released = declared().order && unchecked(facts())?.kind === 'release'
    offset = pick([0, 1, 2])
    removed = claim = undefined
    queued = []
    store(undefined)
    const { stages } = planRestore({ clusters: [{ name: 'dev', review }] }, entries, keyring)
    for (const { topic, record, ahead } of stages.flat()) {
      if (topic === 'registry') store({ ...record, offset: offset++ })
      else if (topic === 'status') claim = JSON.parse(String(record.value))
      else removed = JSON.parse(String((ahead ? withOffset(record, row.offset) : record).value))
      if (unchecked(facts())?.kind === 'delete') assert(truth.ordered, 'half a restore deletes with no order')
    }
    if (released && connector) connector.ours = false
    // A request for a run state that is still open is taken as carried out, so that no direct pause is undone.
    if (connector) connector.setDirectly = true
    truth.stateSettled = undefined
    loseProof()
    restartWorker()
  }
  function restartWorker() {
    safety = initialSafety(claim)
    behind = keptConfig = undefined
  }
  function land({ config, state }) {
    // Of two intents with one config, Connect's pause cannot be told from a direct one.
    connector ??= {
      config,
      state,
      ours: true,
      setDirectly: intended.filter((each) => sameConfig(each, config)).length > 1,
    }
  }
  /** A create that has reached the front of Connect's queue lands once it is validated. */
  function passTime() {
    clock += VALIDATION_MS
    for (const late of queued) if (late.validating) land(late)
    queued = queued.filter((late) => !late.validating)
  }

  /** Checks a call that is about to change Connect, and makes it. */
  function call(kind, change) {
    // Any other call that was planned on an old record is corrected once the new one is read.
    const now = kind === 'delete' ? declared() : declare(KEY, read(), keyring)
    trace.push(`  ${kind}`)
    assert(fault !== 'halted' && fault !== 'read-only', `called Connect on a ${fault} cluster`)
    assert(!isHeld(now, claim, review) && now.kind !== 'frozen', 'acted on a held or frozen name')
    assert(!connector || connector.ours || recognised(), 'touched an unmanaged connector')
    assert(claim, 'called Connect with no claim')
    assert.equal(now.kind, kind === 'delete' ? 'absent' : 'live')
    if (fault === 'lost call') throw CRASH
    calls.add(kind)
    change(now)
    if (fault === 'lost answer') throw CRASH
    return connector && shown()
  }
  const absent = () => new ConnectError('absent', 'absent')
  const connect = {
    root: async () => ({ kafkaClusterId: 'k' }),
    async config() {
      for (const late of queued) late.validating = true
      return connector ? shown() : Promise.reject(absent())
    },
    status: async () => actual().status,
    async create(_name, config, state) {
      if (fault === 'raced') twin({ name: 'a', period: 'theirs' })
      if (connector) {
        queued = []
        throw new ConnectError('exists', 'exists')
      }
      if (fault === 'queued' && !masks && claim.phase === 'intent') {
        queued.push({ config, state })
        throw pick([CRASH, TIMEOUT])
      }
      return call('create', (now) => {
        assert.deepEqual([config, state], [now.config, now.record.state])
        connector = { config, state, ours: true }
      })
    },
    update: async (_name, config) =>
      call('update', (now) => {
        assert.deepEqual(config, now.config)
        assert(masks || !sameConfig(config, connector.config), 'restarted a connector with an identical config')
        Object.assign(connector, { config, tampered: false })
      }),
    setState: async (_name, state) =>
      call('set-state', (now) => {
        assert.equal(state, now.record.state)
        assert(
          connector.state === 'running' || now.record.stateRevision !== truth.stateSettled,
          'undid a direct pause or stop',
        )
        Object.assign(connector, { state, setDirectly: false })
      }),
    delete: async () =>
      call('delete', () => {
        assert(truth.ordered, 'deleted with no order')
        connector = undefined
      }),
  }
  const leader = {
    runtime: { keyring, control: { readToEnd: () => delete behind?.removed } },
    cluster: {
      name: 'dev',
      connect,
      registry: { get: () => read().row, readToEnd: () => delete behind?.row },
      plugins: { ensure() {}, secretKeys: () => new Set() },
    },
    cache: { set: () => (keptConfig = undefined) },
    assertLeading() {},
  }
  const statusWriter = {
    async writeClaim(next) {
      assert(fault !== 'halted' && fault !== 'read-only', `wrote a claim on a ${fault} cluster`)
      if (fault === 'lost claim' && pick([true, false])) throw CRASH
      if (connector && next?.phase === 'applied' && !connector.ours) {
        assert(
          wasIntended() || sameConfig(next.record.config, shown(), next.ignoredKeys),
          'claimed an unmanaged connector',
        )
        Object.assign(connector, { ours: true, setDirectly: true })
      }
      if (connector && !next) {
        assert(!(truth.owed && connector.ours), 'dropped the claim of a connector that is to be deleted')
        connector.ours = false
      }
      if (!next) truth.stateSettled = undefined
      if (!next && step.kind !== 'release') assert.equal(queued.length, 0, 'a queued create outlives its deletion')
      if (next?.phase !== 'intent') [queued, intended] = [[], []]
      else intended.push(...[claim, next].flatMap((each) => (each?.phase === 'intent' ? [each.record.config] : [])))
      claim = next ?? undefined
    },
  }

  /** Resolves to whether there was a step to take. */
  async function work(givenFault?) {
    // A pass keeps configs only while no status changes. Under an applied claim, an old config only delays a repair.
    if (connector !== keptConfig?.of || claim?.phase === 'applied') keptConfig = undefined
    const given = {
      ...facts(read(), keptConfig ? { ...actual(), config: keptConfig.config } : actual()),
      oldConfig: !!keptConfig,
      halted: givenFault === 'halted',
      readOnly: givenFault === 'read-only',
    }
    if (!(step = plan(given))) {
      safety = { ...safety, confirmedOrder: undefined }
      if (given.halted || given.readOnly || keptConfig || Object.keys(behind ?? {}).length > 0) return false
      if (clock < safety.removableAt) return (passTime(), true)
      if (sync() === 'synced') safety = afterSync(safety)
      if (given.declared.kind !== 'live' || isHeld(given.declared, claim, review)) return false
      if (!truth.halfWritten && claim) {
        truth.ordered = false
        const emptied = { ...given, declared: declare(KEY, { row: undefined, removed, claim }, keyring) }
        assert.equal(unchecked(emptied), undefined, 'an emptied registry would reopen an overtaken order')
      }
      if (claim?.phase === 'applied' && connector) truth.stateSettled = given.declared.record.stateRevision
      if (connector?.ours && (drift === 'repair' || !connector.tampered))
        assert.deepEqual(connector.config, given.declared.config, 'rests with another config')
      return false
    }
    trace.push(`  ${step.kind} (${(fault = givenFault) ?? 'no fault'})`)
    const context = { leader, name: 'a', facts: given, statusWriter, rollout: { expect() {}, expectConfig() {} } }
    try {
      await apply(step, context as never)
      safety = afterSuccess(safety, step, clock)
    } catch (error) {
      if (error === TIMEOUT) safety = afterFailure(safety, step, error)
      else if (error === CRASH) restartWorker()
      else throw error
      // The masked keys are learnt from the answer.
      if (masks) loseProof()
    }
    // The reconciler takes the step that it confirmed an order for at once.
    return step.kind === 'confirm-order' ? work(givenFault) : true
  }
  async function settle() {
    for (let steps = 0; await work(); steps++) assert(steps < 10, 'the worker never rests')
  }

  const events = {
    save: () => save(anyConfig()),
    'save with a state': () => save(anyConfig(), pick(STATES)),
    delete: () => order('delete'),
    release: () => order('release'),
    'outside write': () => produce({ value: JSON.stringify(anyConfig()) }),
    'unreadable write': () => produce({ value: '{' }),
    'outside tombstone'() {
      produce({ value: null })
      truth.ordered ||= !review
    },
    compaction: () => row?.kind === 'tombstone' && store(undefined),
    'emptied registry'() {
      store(undefined)
      offset = 0
    },
    'direct change'() {
      if (connector) Object.assign(connector, { config: { ...connector.config, period: 'theirs' }, tampered: true })
      loseProof()
    },
    'direct run state': () => connector && Object.assign(connector, { state: pick(STATES), setDirectly: true }),
    'direct delete': () => (connector = undefined),
    'unmanaged twin': () => twin(pick([anyConfig(), { name: 'a', period: 'theirs' }])),
    restore,
    step: () => work(),
    'step with a fault': () => work(pick(['lost call', 'lost answer', 'lost answer', 'lost claim', 'raced'])),
    async 'create that lands late'() {
      await work('queued')
      if (queued.length > 0 && pick([false, true])) land(queued.shift())
    },
    'the worker falls behind': () => (behind = pick([{ row }, { row }, { removed }])),
    'a pass keeps its configs': () => connector && (keptConfig = { of: connector, config: shown() }),
    'step on a halted or read-only cluster': () => work(pick(['halted', 'read-only'])),
    settle,
  }
  // Each run has a few kinds of event of its own: with all of them, no long chain of any few would come up.
  const own = Array.from({ length: pick([3, 4, 6, 12]) }, () => pick(Object.keys(events)))
  const choices = [...own, pick(['save', 'save', 'outside write']), 'step with a fault', pick(['step', 'settle'])]

  function assertConverged() {
    const now = declared()
    if (truth.owed) assert(!connector?.ours, 'a deletion was lost')
    if (isHeld(now, claim, review)) return
    assert(!['pending', 'deleting'].includes(sync()!), `stays ${sync()}`)
    if (now.kind !== 'live') return
    if (!connector) return assert(drift === 'report' && sync() === 'drifted', 'was never created')
    if (!connector.ours) return assert.equal(sync(), 'conflict')
    // An outside write takes its run state from the claim, which a crash can leave behind Connect's.
    if (!connector.setDirectly && !truth.inherited) assert.equal(connector.state, now.record.state)
    if (sync() === 'synced') assert.equal(connector.state, now.record.state)
  }

  return async function run() {
    try {
      for (let left = 5 + (seed % EVENTS); left > 0; left--) {
        const event = pick(choices)
        trace.push(event)
        await events[event]()
      }
      trace.push('the faults end')
      behind = keptConfig = undefined
      await settle()
      assertConverged()
      return sync()
    } catch (error) {
      throw new Error(`${(error as Error).message}\n${trace.join('\n')}`, { cause: error })
    }
  }
}

it('keeps every promise at each step of random interleavings, then converges and rests', async () => {
  const [calls, endings] = [new Set(), new Set()]
  for (let seed = 1; seed <= RUNS; seed++) endings.add(await createWorld(seed, calls)())
  expect([...calls].sort()).toEqual(['create', 'delete', 'set-state', 'update'])
  const syncs = ['conflict', 'drifted', 'frozen', 'orphaned', 'pending', 'synced', 'unmanaged', undefined]
  expect([...endings].sort()).toEqual(syncs)
})
