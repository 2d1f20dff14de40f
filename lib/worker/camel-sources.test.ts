import { describe, expect, it } from 'vitest'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { describe as describeSeen } from './observe/seen'
import { stateToAsk } from './plan/pausing'
import { plan } from './plan/plan'
import { syncStatusOf } from './plan/sync-status'

const kamelet = (name, properties = {}) => ({
  'connector.class': kameletClass(name).class,
  ...Object.fromEntries(Object.entries(properties).map(([key, value]) => [`camel.kamelet.${name}.${key}`, value])),
})
const generic = (more) => ({ 'connector.class': 'CamelSourceConnector', ...more })
const S3 = kamelet('aws-s3-source')

/** The facts of an applied connector whose record has `state`, and for which Connect shows `shown`. */
function facts({ config = S3, state = 'paused', shown = 'RUNNING', task = shown, trace = null, asked, ...more } = {}) {
  const record = { revision: 'r', config, state, stateRevision: 's' }
  const tasks = shown === 'STOPPED' ? [] : [{ id: 0, state: task, trace }]
  return {
    declared: { kind: 'live', record, config },
    claim: {
      phase: 'applied',
      record,
      stateRevision: asked ? 'old' : 's',
      ignoredKeys: [],
      kafkaClusterId: 'k',
      restarts: more.restarts,
    },
    claimed: config,
    actual: { exists: true, config, status: { connector: { state: shown }, tasks } },
    ...{ kafkaClusterId: 'k', canStop: true, drift: 'repair', deferred: [], safety: {}, time: 1000 },
    autoRestart: { enabled: true, firstSeconds: 5, longestSeconds: 60 },
    ...more,
  }
}

function seen(given) {
  const [{ actual }, same] = [given, (text) => text]
  return describeSeen({
    facts: given,
    actual,
    syncStatus: syncStatusOf(given, actual),
    redactor: { scrub: same, hide: same },
    seal: same,
  })
}

function askedOfConnect(given) {
  const step = plan(given)
  return step && stateToAsk(given, step.live)
}

describe('a pause', () => {
  it.each([
    [S3, 'stopped'],
    [kamelet('http-source'), 'stopped'],
    [generic({ 'camel.source.url': 'aws2-sqs:orders' }), 'stopped'],
    [kamelet('salesforce-source', { replayId: '-2' }), 'stopped'],
    [kamelet('salesforce-source'), 'paused'],
    [kamelet('timer-source'), 'paused'],
    [generic({ 'camel.source.component': 'timer' }), 'paused'],
    [kamelet('aws-s3-sink'), 'paused'],
    [{ 'connector.class': 'MirrorSourceConnector' }, 'paused'],
  ])('of %o asks Connect for %s', (config, state) => {
    expect(askedOfConnect(facts({ config, asked: true }))).toBe(state)
  })

  it('is a stop for a connector that is created, or put back after a direct resume', () => {
    expect(askedOfConnect(facts({ actual: { exists: false } }))).toBe('stopped')
    expect(askedOfConnect(facts())).toBe('stopped')
  })

  it('is in sync once Connect has stopped, and says how it was done', () => {
    const stopped = facts({ shown: 'STOPPED' })
    expect(plan(stopped)).toBeUndefined()
    expect(seen(stopped)).toMatchObject({ sync: 'synced', health: 'paused', instance: { state: 'STOPPED' } })
    expect(seen(stopped).note.summary).toContain('stopped in Kafka Connect in place of a pause')
  })

  it('leaves a direct stop of a paused timer a drift', () => {
    const timer = facts({ config: kamelet('timer-source'), shown: 'STOPPED' })
    expect(seen(timer)).toMatchObject({ sync: 'drifted', health: 'stopped' })
  })

  it('stays a pause on a Connect that cannot stop', () => {
    expect(askedOfConnect(facts({ asked: true, canStop: false }))).toBe('paused')
  })

  it('does not discard what a source that is paused already holds, and warns of it', () => {
    expect(plan(facts({ shown: 'PAUSED' }))).toBeUndefined()
    expect(askedOfConnect(facts({ shown: 'PAUSED', asked: true }))).toBe('paused')
    expect(seen(facts({ shown: 'PAUSED' }))).toMatchObject({ health: 'paused', warning: 'Still reading' })
  })
})

describe('a failed task', () => {
  const failed = (config, trace = 'RecordTooLargeException') =>
    facts({ config, trace, state: 'running', task: 'FAILED', restarts: { count: 0, nextAt: 1000 } })

  it.each([
    [S3, 'deletes'],
    [kamelet('aws-s3-source', { moveAfterRead: 'true' }), 'moves'],
    [kamelet('sftp-source', { delete: 'true' }), 'deletes'],
    [kamelet('postgresql-source', { consumedQuery: 'UPDATE …' }), 'marks'],
    [kamelet('google-mail-source'), 'marks'],
    [kamelet('google-pubsub-source'), 'acknowledges'],
    [generic({ 'camel.source.url': 'sftp:127.0.0.1/in?delete=true' }), 'deletes'],
  ])('of %o is not restarted, since it %s what it reads', (config, effect) => {
    expect(plan(failed(config))).toEqual({ kind: 'schedule', restarts: undefined })
    const { health, warning, tasks } = seen(failed(config))
    expect([health, warning]).toEqual(['failed', 'May have lost data'])
    expect(tasks[0].failure.hint).toContain(`This source ${effect} what it reads`)
  })

  it.each([
    ['keeps what it reads', failed(kamelet('aws-s3-source', { deleteAfterRead: 'false' }))],
    ['is a sink', failed(kamelet('aws-sqs-sink'))],
    ['never started', failed(S3, 'ConnectException: Failed to create and start Camel context')],
  ])('is restarted if it %s', (_title, given) => {
    expect(plan(given)).toEqual({ kind: 'restart' })
    expect(seen(given).warning).toBeUndefined()
  })
})
