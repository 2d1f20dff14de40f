import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { decodeControl } from './control'
import { declare, isHeld } from './declared'
import { eventSchema } from './history'
import { decodeJson } from './json-record'
import { Keyring } from './keyring'
import { openPlan } from './offsets'
import { registryDecoder } from './registry'
import { signIfUnsigned } from './signature'
import { decodeStatus } from './status'

const keyring = new Keyring(['cGF0Y2hiYXktZm9ybWF0LTEtZml4dHVyZS1rZXktMDA='])

function recordsOf(topic) {
  const lines = readFileSync(new URL(`fixtures/format-1/${topic}.jsonl`, import.meta.url), 'utf8').trim()
  return lines.split('\n').map((line) => {
    const { value, headers, ...rest } = JSON.parse(line)
    const buffers = Object.entries<string>(headers).map(([name, text]) => [name, Buffer.from(text)])
    return { ...rest, value: value === null ? null : Buffer.from(value), headers: Object.fromEntries(buffers) }
  })
}

const tableOf = (topic, decode) => Object.fromEntries(recordsOf(topic).map((record) => [record.key, decode(record)]))
/** As the first start of this release leaves it. */
function migrated(cluster) {
  const signer = { cluster, keyring }
  return tableOf(`${cluster}.connectors`, (record) => registryDecoder(signer)(signIfUnsigned(signer, record)))
}
const registries = { dev: migrated('dev'), prod: migrated('prod') }
const [status, control] = [tableOf('status', decodeStatus), tableOf('control', decodeControl)]
const events = recordsOf('history').map(({ value }) => decodeJson(eventSchema, value))

const claimOf = (cluster, name) => status[`claim/${cluster}/${name}`]?.value
function declared(cluster, name) {
  const removed = control[`removed/${cluster}/${name}`]?.value
  return declare({ cluster, name }, { row: registries[cluster][name], removed, claim: claimOf(cluster, name) }, keyring)
}
const passwordIn = (cluster, name, config) => keyring.openConfig({ cluster, name }, config).config?.['db.password']

it('reads every value of status, control and history, and drops none of its fields', () => {
  const readers = {
    status: (record) => decodeStatus(record)?.value,
    control: (record) => decodeControl(record)?.value,
    history: ({ value }) => decodeJson(eventSchema, value),
  }
  for (const [topic, read] of Object.entries(readers)) {
    for (const record of recordsOf(topic).filter(({ value }) => value))
      expect(read(record), record.key).toMatchObject(JSON.parse(record.value))
  }
})

describe('a registry', () => {
  it('gives a record with its secret opened', () => {
    expect(keyring.currentKeyId).toBe('ae544758')
    expect(declared('dev', 'orders')).toMatchObject({
      kind: 'live',
      outside: false,
      at: 1798207888725,
      record: {
        revision: 'cc24412b8e47c9095584',
        team: 'payments',
        state: 'running',
        stateRevision: '1fb12713fe0af1168eec',
        author: 'engineer',
      },
      config: {
        name: 'orders',
        'connector.class': 'org.apache.camel.kafkaconnector.CamelSourceConnector',
        topics: 'payments.orders',
        'camel.source.endpoint.period': '2000',
        'db.password': 'correct horse',
      },
    })
  })

  it('gives run states and an adoption', () => {
    expect(declared('dev', 'paused')).toMatchObject({ record: { state: 'paused', autoRestart: false } })
    expect(declared('prod', 'ledger')).toMatchObject({ record: { state: 'stopped' } })
    expect(declared('dev', 'adopted')).toMatchObject({
      adopts: { overwrite: true, fingerprint: expect.stringMatching(/^[0-9a-f]{64}$/) },
    })
  })

  it('gives an outside write the revision that its claim holds', () => {
    expect(declared('dev', 'scripted')).toMatchObject({
      outside: true,
      record: { revision: '0fcf94bb4378fb67890e', author: null, stateRevision: 'none' },
      config: { name: 'scripted', 'camel.source.endpoint.period': '500', 'db.password': 'battery staple' },
    })
    expect(claimOf('dev', 'scripted').record.revision).toBe('0fcf94bb4378fb67890e')
  })

  it('freezes what cannot be read, and holds outside writes under review', () => {
    expect(declared('dev', 'broken')).toMatchObject({ kind: 'frozen' })
    const held = (name) => isHeld(declared('prod', name), claimOf('prod', name), true)
    expect(Object.keys(registries.prod).filter(held)).toEqual(['held', 'retired'])
  })

  it('tells a deletion from a release, and both from an outside tombstone', () => {
    expect([registries.dev.deleting, registries.dev.released, registries.prod.retired]).toMatchObject([
      { kind: 'tombstone', id: 'bac0bc0a44825849afa1', order: 'delete', outside: false },
      { kind: 'tombstone', id: '2efb2a2fcc9675e51776', order: 'release', outside: false },
      { kind: 'tombstone', id: 'tombstone-4-1798207888573', order: 'delete', outside: true },
    ])
  })
})

describe('status', () => {
  it('gives claims', () => {
    expect(claimOf('dev', 'orders')).toMatchObject({
      phase: 'applied',
      kafkaClusterId: 'gYwK2ElK1F_2lkFXvwtBrA',
      team: 'payments',
      record: { revision: 'cc24412b8e47c9095584' },
    })
    expect(passwordIn('dev', 'scripted', claimOf('dev', 'scripted').record.config)).toBe('battery staple')
    expect(claimOf('dev', 'failing').restarts).toEqual({ count: 1, lastAt: 1798207892459 })
    expect(claimOf('dev', 'deleted')).toBeUndefined()
    const first = recordsOf('status').find(({ key }) => key === 'claim/dev/orders')
    expect(decodeStatus(first)?.value).toMatchObject({ phase: 'intent', stateRevision: null })
  })

  it('gives what was seen, with a sealed trace', () => {
    const { health, tasks } = status['seen/dev/failing'].value
    expect([health, tasks[0].failure.summary]).toEqual(['failed', 'NoSuchEndpointException'])
    expect(keyring.openNote({ cluster: 'dev', name: 'failing' }, tasks[0].failure.sealed)).toContain('nosuch')
    expect(status['seen/dev/drifted'].value).toMatchObject({ sync: 'drifted', health: 'paused' })
    expect(status['seen/dev/legacy'].value).toMatchObject({ sync: 'unmanaged', config: { topics: 'payments.legacy' } })
    expect(status['seen/dev/scripted'].value.audited).toBe('0fcf94bb4378fb67890e-1798207885623')
  })

  it('gives heartbeats and undelivered notices', () => {
    expect(status['worker/prod'].value).toMatchObject({ at: 1798207893700, connect: 'ok', version: '4.3.1' })
    expect(status['worker/dev'].value).toMatchObject({ connect: 'halted', kafkaClusterId: 'another' })
    expect(status['notified/dev/platform/connector/failing'].value).toMatchObject({
      standing: ['failed'],
      pending: [{ id: 'msg_dfde4940148f0e2f3451', event: 'failed', connector: 'failing', team: 'payments' }],
    })
  })
})

describe('control', () => {
  it('gives orders and an acceptance', () => {
    expect([control['removed/dev/deleting'], control['removed/dev/released'], control['accepted/dev']]).toMatchObject([
      {
        value: { id: 'bac0bc0a44825849afa1', order: 'delete', offset: 7, record: { revision: 'ea2361236bb72e5e89c6' } },
      },
      { value: { id: '2efb2a2fcc9675e51776', order: 'release', author: 'admin' } },
      { value: { kafkaClusterId: 'another', at: 1798207894833, author: 'admin' } },
    ])
  })

  it('gives requests of every kind', () => {
    const requests = Object.values(control).flatMap((row) => (row.kind === 'request' ? [row.value] : []))
    expect(requests).toMatchObject([
      { name: 'ledger', kind: 'offsets', status: 'open', against: 'f6c095f7fb8655762187' },
      { name: 'refunds', kind: 'save', status: 'open', comment: 'Please', author: { teams: ['payments'] } },
      { name: 'invoices', kind: 'save', status: 'rejected', verdict: { approved: false, comment: 'Not yet' } },
      { name: 'payouts', kind: 'save', status: 'approved', verdict: { by: { id: 'token:reviewer' } } },
      { name: 'paused', kind: 'delete', status: 'open', base: { revision: '88619c750c9c49fb167d' } },
    ])
    const offsets = openPlan(keyring, { cluster: 'prod', name: 'ledger' }, requests[0].offsets)
    expect(offsets).toMatchObject({ kind: 'source', reset: true })
    expect(passwordIn('prod', 'refunds', requests[1].config)).toBe('open sesame')
  })
})

it('gives the events of history', () => {
  const byId = Object.fromEntries(events.map((event) => [event!.id, event]))
  expect(events).toHaveLength(31)
  expect(byId['bff9de2693616d4c4a49']).toMatchObject({
    at: 1798207888662,
    action: 'edit',
    actor: { id: 'token:engineer', name: 'engineer' },
    comment: 'Slower',
    before: { revision: '1fb12713fe0af1168eec', config: { 'camel.source.endpoint.period': '1000' } },
    after: { revision: 'cc24412b8e47c9095584' },
  })
  expect(passwordIn('dev', 'orders', byId['bff9de2693616d4c4a49'].before.config)).toBe('correct horse')
  expect(byId['0135b1f05db460a43a05']).toMatchObject({ action: 'outside-delete', unverified: true, actor: null })
  expect(byId['07a486a996d44402ce3d']).toMatchObject({ action: 'drift', name: 'drifted', team: 'payments' })
  expect(byId['5da5e99c40df9c92565c']).toMatchObject({
    approver: { name: 'reviewer' },
    request: '98e6a3f8438846099cea',
  })
})
