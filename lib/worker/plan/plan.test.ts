import { describe, expect, it } from 'vitest'
import { fingerprintOf } from '@/lib/adapters/records/adoption'
import { plan } from './plan'
import { syncStatusOf } from './sync-status'

const ONE = { name: 'a', period: '1' }
const TWO = { name: 'a', period: '2' }
const THEIRS = { name: 'a', period: '9' }

const record = (config = ONE, more = {}) => ({
  revision: `r${config.period}`,
  config,
  team: 'payments',
  state: 'running',
  stateRevision: 's1',
  author: 'ada',
  ...more,
})
const live = (config = ONE, more = {}) => ({
  kind: 'live',
  record: record(config, more),
  config,
  outside: false,
  at: 5,
})
const claim = (more = {}) => ({
  format: 1,
  phase: 'applied',
  kafkaClusterId: 'k',
  team: 'payments',
  state: 'running',
  stateRevision: 's1',
  record: record(),
  ignoredKeys: [],
  spentOrders: [],
  ...more,
})
const has = (config = ONE, state = 'RUNNING') => ({
  exists: true,
  config,
  status: { connector: { state, worker: 'w', trace: null }, tasks: [] },
})
const ordered = (order = 'delete', outside = false) => ({ kind: 'absent', order: { id: 'o', order, outside } })

const NONE = { exists: false }
const unclaimed = { claim: undefined, claimed: undefined }
const intent = { claim: claim({ phase: 'intent', stateRevision: null }) }
const report = { drift: 'report' }
const asks = (state, config = ONE) => ({ declared: live(config, { revision: 'r3', state, stateRevision: 's2' }) })
const declaredAs = (state) => ({ declared: live(ONE, { state }), claim: claim({ state }) })
const removed = (revision) => ({ removed: { id: 'o', order: 'delete', at: 9, record: record(ONE, { revision }) } })
const masked = { claim: claim({ ignoredKeys: ['period', 'added'] }), actual: has({ ...ONE, period: '•', added: '1' }) }

const facts = (...changes) =>
  Object.assign(
    {
      declared: live(),
      claim: claim(),
      claimed: ONE,
      autoRestart: { enabled: false },
      actual: has(),
      kafkaClusterId: 'k',
      drift: 'repair',
      review: false,
      awaitingState: false,
      deferred: [],
      safety: { confirmedOrder: 'o' },
      now: 0,
    },
    ...changes,
  )

/** Each row: the case, its facts, the next step, and the sync that is shown meanwhile. */
function table(rows) {
  it.each(rows)('%s', (_title, given, step, sync) => {
    expect([plan(given)?.kind, syncStatusOf(given, given.actual)?.sync]).toEqual([step, sync])
  })
}

describe('a name without an applied claim', () => {
  table([
    ['is created if it is free', facts(unclaimed, { actual: NONE }), 'create', 'pending'],
    ['is claimed if the configs are equal', facts(unclaimed), 'claim', 'pending'],
    ['is a conflict if they differ', facts(unclaimed, { actual: has(THEIRS) }), undefined, 'conflict'],
    ['is a conflict despite an intent', facts(intent, { actual: has(THEIRS) }), undefined, 'conflict'],
    ['waits while Connect gives no config', facts(unclaimed, { actual: { exists: true } }), undefined, 'pending'],
    ['is unmanaged, order or not', facts(unclaimed, { declared: ordered() }), undefined, 'unmanaged'],
    [
      'keeps its order while its key is gone',
      facts(intent, { declared: ordered(), claimed: undefined }),
      undefined,
      'deleting',
    ],
    ['is forgotten once it is gone', facts(unclaimed, { declared: ordered(), actual: NONE }), undefined, undefined],
  ])

  it("is recognised by its intent's record, even if the registry has moved on", () => {
    expect(plan(facts(intent, { declared: live(TWO) }))).toEqual({ kind: 'claim', record: record(), stateDone: true })
  })

  it.each([
    ['running', 'PAUSED', true],
    ['paused', 'STOPPED', true],
    ['paused', 'RUNNING', false],
  ])('declared %s and found %s: its state counts as carried out: %s', (state, found, stateDone) => {
    expect(plan(facts(unclaimed, { declared: live(ONE, { state }), actual: has(ONE, found) }))).toMatchObject({
      stateDone,
    })
  })
})

describe('the config', () => {
  table([
    ['is left alone while it is equal', facts(), undefined, 'synced'],
    ['is sent when the registry changes it', facts(report, { declared: live(TWO) }), 'update', 'pending'],
    ['is not sent if Connect has it already', facts({ declared: live(TWO), actual: has(TWO) }), 'note', 'pending'],
    ["is not sent because the claim's key is gone", facts({ claimed: undefined }), 'note', 'pending'],
    ['is repaired', facts({ actual: has(THEIRS) }), 'update', 'drifted'],
    ['is reported', facts(report, { actual: has(THEIRS) }), undefined, 'drifted'],
    ['is created again after a direct delete', facts({ actual: NONE }), 'create', 'drifted'],
    ['is reported after a direct delete', facts(report, { actual: NONE }), undefined, 'drifted'],
    ['is not repaired while repairs back off', facts({ actual: NONE, deferred: ['repair'] }), undefined, 'drifted'],
    ['is not sent for a new state', facts(report, asks('running'), { actual: has(THEIRS) }), 'note', 'pending'],
    ['is equal but for keys that Connect masks or adds', facts(masked), undefined, 'synced'],
    [
      'is sent after a rollback, if the write before it may have landed',
      facts(report, { claim: claim({ unsureKeys: ['period'] }), actual: has(TWO) }),
      'update',
      'pending',
    ],
    ['is not sent if that write did not land', facts({ claim: claim({ unsureKeys: ['period'] }) }), 'note', 'pending'],
    ['is sent when a masked key changes', facts(masked, { declared: live(TWO) }), 'update', 'pending'],
  ])

  it('is not sent while Connect is away', () => {
    expect(plan(facts({ declared: live(TWO), actual: undefined }))).toBeUndefined()
  })
})

describe('the run state', () => {
  const [paused, stopped, failed] = ['PAUSED', 'STOPPED', 'FAILED'].map((state) => ({ actual: has(ONE, state) }))
  const noted = { claim: claim({ record: record(ONE, { revision: 'r3' }) }) }
  table([
    ['keeps a direct pause', facts(paused), undefined, 'drifted'],
    ['keeps a direct stop of a paused connector', facts(declaredAs('paused'), stopped), undefined, 'drifted'],
    ['resumes for a new request', facts(asks('running'), noted, paused), 'set-state', 'pending'],
    ['pauses before a new config is sent', facts(asks('paused', TWO)), 'set-state', 'pending'],
    ['resumes after a new config is sent', facts(asks('running', TWO), paused), 'update', 'pending'],
    [
      'resumes despite a rejected config',
      facts(asks('running', TWO), { deferred: ['config'] }),
      'set-state',
      'pending',
    ],
    ['pauses again after a direct resume', facts(declaredAs('paused')), 'set-state', 'drifted'],
    ['only reports a direct resume', facts(report, declaredAs('paused')), undefined, 'drifted'],
    [
      "does not take Connect's lag for drift",
      facts(declaredAs('paused'), { awaitingState: true }),
      undefined,
      'pending',
    ],
    ['stops a failed connector', facts(asks('stopped'), failed), 'set-state', 'pending'],
    ['pauses a failed connector only once', facts(declaredAs('paused'), failed), undefined, 'synced'],
    ['ignores a state that it does not know', facts({ actual: has(ONE, 'DOZING') }), undefined, 'synced'],
  ])
})

describe('removal', () => {
  const order = { declared: ordered() }
  table([
    ['deletes on an order', facts(order), 'delete', 'deleting'],
    ['has Connect confirm that it is gone', facts(order, { actual: NONE }), 'delete', 'deleting'],
    ['releases without deleting', facts({ declared: ordered('release') }), 'release', 'unmanaged'],
    ['leaves an orphan running', facts({ declared: { kind: 'absent' } }), undefined, 'orphaned'],
    ['leaves a frozen name', facts({ declared: { kind: 'frozen' }, actual: has(THEIRS) }), undefined, 'frozen'],
    ['deletes what an intent created', facts(order, intent), 'delete', 'deleting'],
    ["leaves someone else's connector", facts(order, intent, { actual: has(THEIRS) }), 'release', 'deleting'],
    ['drops an intent that came to nothing', facts(order, intent, { actual: NONE }), 'abandon', 'deleting'],
    ['never uses a claim from another Kafka cluster', facts(order, { kafkaClusterId: 'x' }), 'demote', 'deleting'],
    ['spends an order that a record has overtaken', facts(removed('r0')), 'note', 'synced'],
    ['spends it once', facts(removed('r0'), { claim: claim({ spentOrders: ['o'] }) }), undefined, 'synced'],
    [
      'spends an order whose record was produced again',
      facts({ removed: { ...removed('r1').removed, offset: 3 } }),
      'note',
      'synced',
    ],
    ['keeps an order that is only ahead of its tombstone', facts(removed('r1')), undefined, 'synced'],
  ])
})

describe('a deletion', () => {
  const order = { declared: ordered() }
  const safety = (more) => ({ safety: { confirmedOrder: 'o', ...more } })
  table([
    ['first confirms its order', facts(order, { safety: {} }), 'confirm-order', 'deleting'],
    [
      'first reads a config that shows whose it is',
      facts(order, intent, { oldConfig: true }),
      'reread-config',
      'deleting',
    ],
    ["first waits for Connect's queue", facts(order, safety({ unanswered: 'ours' })), 'await-queue', 'deleting'],
    ['then waits for a validation', facts(order, safety({ removableAt: 1 })), undefined, 'deleting'],
    ['waits on a halted cluster', facts(order, { halted: true }), undefined, 'deleting'],
    ['waits on a read-only cluster', facts(order, { readOnly: true }), undefined, 'deleting'],
  ])
})

describe('on a cluster with review', () => {
  const outside = (config) => ({ review: true, declared: { ...live(config), outside: true } })
  table([
    ['an outside write waits', facts(outside(TWO)), undefined, 'pending'],
    ['one that was applied before is kept up', facts(outside(ONE), { actual: NONE }), 'create', 'drifted'],
    ['an outside tombstone waits', facts({ review: true, declared: ordered('delete', true) }), undefined, 'orphaned'],
    ["the web's tombstone does not", facts({ review: true, declared: ordered() }), 'delete', 'deleting'],
  ])
})

describe('a record that an admin adopted', () => {
  const adopts = (overwrite) => ({
    declared: { ...live(), adopts: { fingerprint: fingerprintOf('k', THEIRS), overwrite } },
  })
  const theirs = { actual: has(THEIRS) }
  table([
    ['claims the connector that the admin saw', facts(unclaimed, theirs, adopts(false)), 'claim', 'pending'],
    ['records an intent before it overwrites', facts(unclaimed, theirs, adopts(true)), 'note', 'pending'],
    ['overwrites under that intent', facts(intent, theirs, adopts(true)), 'update', 'pending'],
    ['is claimed once it has overwritten', facts(intent, adopts(true)), 'claim', 'pending'],
    [
      'leaves a later connector of that name alone',
      facts(intent, { actual: has(TWO) }, adopts(true)),
      undefined,
      'conflict',
    ],
    [
      'gives no right on another Kafka cluster',
      facts(unclaimed, theirs, adopts(true), { kafkaClusterId: 'other' }),
      undefined,
      'conflict',
    ],
  ])

  it('leaves masked keys out of later comparisons, and asks for no run state', () => {
    expect(plan(facts(unclaimed, theirs, adopts(false)))).toMatchObject({ maskedKeys: ['period'], stateDone: true })
  })
})

it('spends an order whose record has come back to its old offset, in a registry that was refilled', () => {
  const ordered = (recordAt) => ({ removed: { ...removed('r1').removed, offset: 0, recordAt } })
  const declared = { ...live(), offset: 0, at: 5 }
  expect([5, 4].map((recordAt) => plan(facts({ declared }, ordered(recordAt)))?.kind)).toEqual([undefined, 'note'])
})
