import { expect, it } from 'vitest'
import { Keyring } from '@/lib/adapters/records/keyring'
import { recordMessage, registryDecoder, tombstoneMessage } from '@/lib/adapters/records/registry'
import { isReplay } from '@/lib/adapters/records/replay'
import { toBackupRecord, toRecord } from './entries'
import { planRestore } from './restore-plan'

const keyring = new Keyring([Buffer.alloc(32, 1).toString('base64')])
const signer = { cluster: 'dev', keyring }
const decodeRegistry = registryDecoder(signer)
const record = {
  revision: 'r1',
  config: { name: 'a' },
  team: null,
  state: 'running',
  stateRevision: 'r1',
  author: 'ada',
} as const

function entry(topic, { key, value, headers = {} }, offset = 7) {
  const buffers = Object.fromEntries(Object.entries<string>(headers).map(([name, text]) => [name, Buffer.from(text)]))
  const bytes = value === null ? null : Buffer.from(value)
  return toBackupRecord(
    { topic, cluster: 'dev' },
    { partition: 0, key, offset, timestamp: 1, value: bytes, headers: buffers },
    keyring,
  )
}
const claim = (more = {}) => {
  const value = { format: 1, phase: 'applied', kafkaClusterId: 'k', team: null, state: 'running', stateRevision: 'r1' }
  return entry('status', { key: 'claim/dev/a', value: JSON.stringify({ ...value, record, ...more }) })
}
const removed = (order = 'delete') => {
  const value = { format: 1, id: 'o', order, at: 1, author: 'ada', record, offset: 7 }
  return entry('control', { key: 'removed/dev/a', value: JSON.stringify(value) })
}
const live = (offset = 7) => entry('registry', recordMessage('', signer, 'a', record), offset)
const outside = entry('registry', { key: 'a', value: '{"password":"x"}' }, 9)
const outsideTombstone = entry('registry', { key: 'a', value: null }, 9)
const tombstone = entry('registry', tombstoneMessage('', signer, 'a', { id: 'o', order: 'delete', author: 'ada' }))

const plan = (entries, { review = false, keys = keyring, name = 'dev' } = {}) =>
  planRestore({ clusters: [{ name, review }] }, entries, keys)
const valueOf = (item) => JSON.parse(item.record.value)

it('turns a claim into an intent with no cluster id, and keeps the fields that it does not know', () => {
  const intent = valueOf(plan([claim({ later: 1, restarts: { count: 3 } }), live()]).stages[0]![0])
  expect(intent).toMatchObject({ phase: 'intent', kafkaClusterId: null, later: 1, record })
  expect(intent.restarts).toBeUndefined()
})

it.each([
  ['an order with its tombstone', [claim(), tombstone, removed()], false, 'deletions'],
  ['an order whose tombstone has expired', [claim(), removed()], false, 'deletions'],
  ['an outside tombstone', [claim(), outsideTombstone], false, 'deletions'],
  ['an outside tombstone under review', [claim(), outsideTombstone], true, 'held'],
  ['an outside write under review', [claim(), outside], true, 'held'],
  ['a new outside write under review', [outside], true, 'held'],
  ['a spent order', [claim({ spentOrders: ['o'] }), removed()], false, 'orphans'],
  ['a claim alone', [claim()], false, 'orphans'],
])('tells what becomes of %s', (_title, entries, review, list) => {
  expect(plan(entries, { review })).toMatchObject({ deletions: [], held: [], orphans: [], [list]: ['dev/a'] })
})

it('spends an order that a record has overtaken, even one of the same revision', () => {
  const [claims, , control] = plan([claim(), live(9), removed()]).stages
  expect(valueOf(claims![0]).spentOrders).toEqual(['o'])
  expect([valueOf(control![0]).offset, control![0]!.ahead]).toEqual([null, false])
})

it('keeps an order open that is only ahead of its tombstone', () => {
  const [claims, , control] = plan([claim(), live(), removed()]).stages
  expect([valueOf(claims![0]).spentOrders, control![0]!.ahead]).toEqual([[], true])
})

it('leaves out a claim that is to be released, or whose registry is not in the file', () => {
  expect(plan([claim(), outsideTombstone, removed('release')]).stages[0]).toEqual([])
  expect(plan([claim(), removed()], { name: 'other' }).stages[0]).toEqual([])
})

it('freezes an outside write that the keys do not open, and deletes nothing', () => {
  const { stages, deletions } = plan([claim(), outside, removed()], {
    keys: new Keyring([Buffer.alloc(32).toString('base64')]),
  })
  expect([decodeRegistry(stages[1]![0]!.record)?.kind, deletions]).toEqual(['unreadable', []])
})

it('signs anew what was trusted, even if its key has been retired since', () => {
  const keys = new Keyring([Buffer.alloc(32, 2).toString('base64')])
  const { stages } = plan([live()], { keys, review: true })
  expect(registryDecoder({ cluster: 'dev', keyring: keys })(stages[1]![0]!.record)).toMatchObject({ record })
})

it('does not sign a header that was copied, made up or produced again', () => {
  const unsigned = (message) => {
    const { signature, ...header } = JSON.parse(message.headers.patchbay)
    return { ...message, headers: { patchbay: JSON.stringify(header) } }
  }
  const stranger = { cluster: 'dev', keyring: new Keyring([Buffer.alloc(32, 2).toString('base64')]) }
  const newer = claim({ record: { ...record, revision: 'r2', sequence: 5 } })
  const order = { id: 'o', order: 'delete', author: 'ada', sequence: 2 } as const
  for (const message of [
    recordMessage('', { cluster: 'prod', keyring }, 'a', { ...record, sequence: 6 }),
    recordMessage('', stranger, 'a', { ...record, sequence: 6 }),
    unsigned(recordMessage('', signer, 'a', { ...record, sequence: 6 })),
    unsigned(tombstoneMessage('', signer, 'a', { ...order, sequence: 6 })),
    recordMessage('', signer, 'a', { ...record, sequence: 2 }),
    tombstoneMessage('', signer, 'a', order),
  ]) {
    const { stages, held } = plan([newer, entry('registry', message)], { review: true })
    const restored = stages.flat().find(({ topic }) => topic === 'registry')!.record
    const row = decodeRegistry({ ...restored, offset: 0 })!
    expect([held, row.kind === 'outside' || (row.kind === 'tombstone' && row.outside)]).toEqual([['dev/a'], true])
  }
})

it('never turns a release that was produced again into a deletion', () => {
  const again = tombstoneMessage('', signer, 'a', { id: 'o', order: 'release', author: 'ada', sequence: 2 })
  const newer = claim({ record: { ...record, sequence: 5 }, offset: 5 })
  const [restored] = plan([newer, entry('registry', again)], { review: true }).stages[3]!
  expect(decodeRegistry(restored!.record)).toMatchObject({ order: 'release', outside: true })
})

it.each(['claim', 'removed'])('still tells a replay by the restored %s, though offsets begin anew', (kind) => {
  const newer = { ...record, revision: 'r2', sequence: 900 }
  const order = { format: 1, id: 'o', order: 'delete', at: 1, author: 'ada', record, offset: 899, sequence: 900 }
  const before =
    kind === 'claim'
      ? claim({ record: newer, offset: 900 })
      : entry('control', { key: 'removed/dev/a', value: JSON.stringify(order) })
  const [restored] = plan([before]).stages.flat()
  const row = decodeRegistry(toRecord(live(3), keyring))
  expect(isReplay({ row, claim: undefined, removed: undefined, [kind]: valueOf(restored) })).toBe(true)
})

it('loses no record to a backup made with an outdated key', () => {
  const outdated = new Keyring([Buffer.alloc(32, 2).toString('base64')])
  const made = toBackupRecord({ topic: 'registry', cluster: 'dev' }, toRecord(live(), keyring), outdated)
  expect(decodeRegistry(plan([made]).stages[1]![0]!.record)).toMatchObject({ kind: 'record', record })
})
