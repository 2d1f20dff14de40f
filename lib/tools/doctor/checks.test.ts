import { randomBytes } from 'node:crypto'
import { describe, expect, test } from 'vitest'
import { Keyring } from '@/lib/adapters/records/keyring'
import { settingsSchema } from '@/lib/adapters/settings/schema'
import { oneAtATime } from '@/lib/base/time'
import { attempt } from './attempt'
import { toCheckup } from './checkup'
import { checkConnect, type ConnectFacts } from './connect'
import { findingsFor, type Finding } from './finding'
import { checkIdentity } from './identity'
import { checkRegistry, checkRows } from './records'
import { checkSettings } from './settings'
import { checkRecordCounts, checkStuck, checkUnread } from './topic-log'
import { checkTopicSettings, type TopicFacts } from './topic-settings'
import { checkTransaction } from './transaction'
import { checkWorker } from './worker'

const args = { file: 'patchbay.yaml', broker: 'kafka:9092' }
const NOW = Date.parse('2030-01-01')
const DAY = 86_400_000
const newKey = () => randomBytes(32).toString('base64')
const faults = (findings: Finding | Finding[]) =>
  [findings].flat().flatMap(({ level, check }) => (level === 'ok' ? [] : `${level} ${check}`))

describe('a topic', () => {
  const history = { name: 'h', holds: 'events', retentionMs: 400 * DAY } as const
  const copies = (replicas: number, inSync = replicas) => [{ replicas, inSync }]
  const judge = (config: object, facts: Partial<TopicFacts> = {}) =>
    checkTopicSettings(
      {
        spec: { name: 't', holds: 'state' },
        cluster: 'dev',
        brokers: 3,
        partitions: copies(3),
        ...facts,
        config: {
          'cleanup.policy': facts.spec ? 'delete' : 'compact',
          'retention.ms': facts.spec ? String(400 * DAY) : '-1',
          'min.insync.replicas': '2',
          'delete.retention.ms': String(DAY),
          ...config,
        },
      },
      args,
    )
  const one = { 'min.insync.replicas': '1' }

  test.each<[string, object, Partial<TopicFacts>, string[]]>([
    ['sound state', {}, {}, []],
    ['sound history', {}, { spec: history }, []],
    ['delete', { 'cleanup.policy': 'delete' }, {}, ['danger cleanup-policy']],
    ['compact,delete', { 'cleanup.policy': 'compact,delete' }, {}, ['danger cleanup-policy']],
    ['compacted history', { 'cleanup.policy': 'delete, compact' }, { spec: history }, ['danger cleanup-policy']],
    ['a time limit', { 'retention.ms': '1000' }, {}, ['warning retention']],
    ['a size limit', { 'retention.bytes': '1000' }, {}, ['warning retention']],
    ['short history', { 'retention.ms': String(DAY) }, { spec: history }, ['warning retention']],
    ['endless history', { 'retention.ms': '-1' }, { spec: history }, []],
    ['two partitions', {}, { partitions: [...copies(3), ...copies(3)] }, ['danger partitions']],
    ['the only broker, which is said of the cluster', one, { brokers: 1, partitions: copies(1) }, []],
    ['one replica on three brokers', one, { partitions: copies(1) }, ['danger replication']],
    ['two of two required', {}, { partitions: copies(2) }, ['warning replication', 'warning min-in-sync']],
    ['one of three required', one, {}, ['warning min-in-sync']],
    ['four of three required', { 'min.insync.replicas': '4' }, {}, ['danger min-in-sync']],
    ['a replica behind', {}, { partitions: copies(3, 2) }, ['warning min-in-sync']],
    ['too few in sync', {}, { partitions: copies(3, 1) }, ['danger min-in-sync']],
    ['unclean election', { 'unclean.leader.election.enable': 'true' }, {}, ['warning leader-election']],
    ['brief tombstones', { 'delete.retention.ms': '0' }, {}, ['warning tombstones']],
    ['settings that the broker hides', { 'min.insync.replicas': undefined, 'retention.ms': undefined }, {}, []],
  ])('with %s', (_, config, facts, expected) => expect(faults(judge(config, facts))).toEqual(expected))

  test('with a size limit gets a cure that lifts it', () => {
    const { command } = judge({ 'retention.bytes': '1000' }, {}).find(({ check }) => check === 'retention')!
    expect(command).toContain('retention.bytes=-1')
  })

  test('whose reading stands still is a danger, and one that is only long is not', () => {
    const failures = ['The reading of t stood still for 15 s', 'There was no answer within 30 s.']
    expect(faults(failures.map((failure) => checkUnread('t', 'read', failure)))).toEqual([
      'danger read',
      'warning read',
    ])
  })

  test('is too long only with many records, and many for each name', () => {
    const judged = (records: number, live: number) =>
      faults(checkRecordCounts('t', { records, live, keyless: 0 }, args))
    expect([judged(5000, 1), judged(50_000, 10_000), judged(50_000, 10)]).toEqual([[], [], ['warning log-size']])
  })

  test('is freed of a stuck save by a web process, but history only by the next save', () => {
    const open = [{ partition: 0, offset: 1, end: 2 }]
    expect(checkStuck({ name: 't', holds: 'state' }, open, args).cure).toContain('within a minute')
    expect(checkStuck(history, open, args).cure).toContain('with the next save')
  })
})

describe('the settings', () => {
  const oidc = { issuer: 'https://sso.example', clientId: 'patchbay', clientSecret: 'secret' }
  const judge = (changes: object) =>
    checkSettings(
      settingsSchema.parse({
        url: 'https://patchbay.example',
        keys: [newKey()],
        kafka: { brokers: ['kafka:9092'] },
        clusters: { dev: { url: 'http://127.0.0.1:8083' } },
        teams: { payments: {} },
        auth: { oidc, admins: ['admins'] },
        ...changes,
      }),
      NOW,
    )
  const token = (expires: string) => ({
    auth: { oidc, admins: ['admins'], serviceTokens: [{ name: 'c i', sha256: 'a'.repeat(64), expires }] },
  })
  const sasl = { mechanism: 'plain', username: 'u', password: 'p' }

  test.each<[string, object, string[]]>([
    ['nothing amiss', {}, []],
    ['an expired token', token('2029-12-31'), ['warning service-tokens']],
    ['a token about to expire', token('2030-01-05'), ['warning service-tokens']],
    ['a token with time left', token('2030-06-01'), []],
    ['plain http to Connect', { clusters: { dev: { url: ['http://connect:8083'] } } }, ['warning encryption']],
    ['a password in clear', { kafka: { brokers: ['kafka:9092'], sasl } }, ['warning encryption']],
    ['a password over TLS', { kafka: { brokers: ['kafka:9092'], sasl, tls: true } }, []],
    ['policy that only warns', { policy: { rules: [{ warnOnly: true }] } }, ['warning policy']],
    ['a rule off for all', { policy: { rules: [{ effects: { scripts: 'allow' } }] } }, ['warning policy']],
    ["one team's exception", { policy: { rules: [{ teams: ['payments'], effects: { scripts: 'allow' } }] } }, []],
    ['no admins', { auth: { oidc } }, ['warning roles']],
    ['a key of zeros', { keys: [Buffer.alloc(32).toString('base64')] }, ['warning keys']],
  ])('with %s', (_, changes, expected) => expect(faults(judge(changes))).toEqual(expected))

  test('give a command that a shell reads as meant', () => {
    expect(judge(token('2029-12-31'))[1]!.command).toBe("patchbay token 'c i'")
  })

  test("never show an address's password", () => {
    const findings = judge({ url: 'http://me:hunter2@patchbay.example' })
    expect(faults(findings)).toEqual(['warning encryption'])
    expect(JSON.stringify(findings)).not.toContain('hunter2')
  })
})

test('a provider that is down is a warning, and a wrong issuer a danger', () => {
  const issuer = 'https://sso.example/realm'
  const body = { issuer, authorization_endpoint: `${issuer}/auth`, token_endpoint: `${issuer}/token` }
  const answers = [
    { status: 200, body },
    { failure: 'ECONNREFUSED' },
    { status: 503, body: undefined },
    { status: 404, body: undefined },
    { status: 200, body: { ...body, issuer: `${issuer}/` } },
  ]
  const levels = answers.map((answer) => checkIdentity(issuer, answer).level)
  expect(levels).toEqual(['ok', 'warning', 'warning', 'danger', 'danger'])
})

describe('a Connect cluster', () => {
  const plugins = [
    { class: 'a.TickConnector', type: 'source', version: '1' },
    { class: 'a.Cast', type: 'transformation', version: '1' },
  ]
  type Case = Partial<
    ConnectFacts & Record<'config' | 'claim', object> & Record<'accepted' | 'kafkaId' | 'version', string>
  >
  const judge = ({ config = {}, claim, accepted, kafkaId = 'one', version = '4.3.1', ...facts }: Case) =>
    faults(
      checkConnect(
        'dev',
        {
          urls: ['http://connect'],
          root: { value: { version, kafkaClusterId: 'one' } },
          healthy: { value: true },
          plugins: { value: plugins },
          silent: [],
          ...facts,
        },
        kafkaId,
        {
          configs: new Map([['ticks', { 'connector.class': 'Tick', ...config }]]),
          claims: new Map(claim ? [['ticks', { phase: 'applied', kafkaClusterId: 'one', ...claim } as never]] : []),
          accepted,
        },
      ),
    )
  const transform = { transforms: 'x', 'transforms.x.type': 'a.Gone' }

  test.each<[string, object, string[]]>([
    ['a class by its short name', { claim: {} }, []],
    ['no answer', { root: { failure: 'refused' }, healthy: { failure: 'refused' } }, ['danger connect']],
    ['an old version', { version: '3.4.0' }, ['warning connect']],
    ['bad health', { healthy: { value: false } }, ['danger connect-health']],
    ['one address down', { silent: ['http://other'] }, ['warning connect-health']],
    ['a class that never was there', { config: { 'connector.class': 'a.Gone' } }, ['warning plugins']],
    ['a transform that has gone', { config: transform, claim: {} }, ['danger plugins']],
    ['a list of connectors alone', { config: transform, plugins: { value: [plugins[0]] } }, []],
    ['claims from another Kafka', { claim: { kafkaClusterId: 'two' } }, ['danger kafka-cluster-id']],
    ['an accepted move', { claim: { kafkaClusterId: 'two' }, accepted: 'one' }, []],
    ['settings that lead elsewhere', { kafkaId: 'two' }, ['warning kafka-cluster-id']],
  ])('with %s', (_, facts, expected) => expect(judge(facts)).toEqual(expected))
})

test('a worker that never ran is a warning, and one that fell silent a danger', () => {
  const level = (beat?: object, connectAnswers = true) =>
    checkWorker('dev', beat && ({ worker: 'w', at: NOW, ...beat } as never), { now: NOW, connectAnswers }, args).level
  expect([level({}), level(), level({ at: NOW - 21_000 }), level({ at: NOW + DAY })]).toEqual([
    'ok',
    'warning',
    'danger',
    'warning',
  ])
  expect([level({ connect: 'unreachable' }), level({ connect: 'unreachable' }, false)]).toEqual(['warning', 'ok'])
})

test("a denial of the writer's id is a danger, and of the doctor's a warning", () => {
  const level = (transactionalId: string) =>
    checkTransaction({ kind: 'denied', transactionalId }, 'p', true, args).level
  expect([level('p.writer'), level('p.doctor')]).toEqual(['danger', 'warning'])
})

test('a secret whose key is gone is found in the registry and in control', () => {
  const [old, current] = [newKey(), newKey()]
  const config = { password: new Keyring([old]).seal({ cluster: 'dev', name: 'a' }, 'password', 'x') }
  const judge = (keyring: Keyring) =>
    faults([
      ...checkRegistry('t', 'dev', new Map([['a', { kind: 'record', record: { config } } as never]]), keyring),
      ...checkRows('c', new Map([['removed/dev/a', { kind: 'removed', value: { config } } as never]]), keyring),
    ])
  expect(judge(new Keyring([current, old]))).toEqual([])
  expect(judge(new Keyring([current]))).toEqual(['danger sealed', 'warning sealed'])
})

test('a checkup puts dangers first, and holds no control character', () => {
  const { ok, danger } = findingsFor('check', 'subject')
  const { level, findings } = toCheckup([ok('fine'), danger('a\x1b[2J\nb\u202e', { risk: 'r', cure: 'c' })])
  expect(level).toBe('danger')
  expect(findings.map(({ summary }) => summary)).toEqual(['a\\u001b[2J\\nb\\u202e', 'fine'])
})

test('work that never ends is a failure at its deadline', async () => {
  expect((await attempt(new Promise(() => {}), 1)).failure).toMatch(/no answer/)
})

test('callers share a running examination, and a later one gets a new one', async () => {
  let runs = 0
  const run = oneAtATime(async () => ++runs)
  expect([...(await Promise.all([run(), run()])), await run()]).toEqual([1, 1, 2])
})
