import { expect, test } from 'vitest'
import { isInInitialSnapshot } from './missing-tables'
import { DEFAULT_ALLOWANCE } from '@/lib/domain/connector/warning'
import { offsetsAt, reported, timeline } from './test-support'

const POSTGRES = {
  'connector.class': 'io.debezium.connector.postgresql.PostgresConnector',
  'topic.prefix': 'payments.shop',
  'table.include.list': 'public.orders, public\\.usres',
}
const ORDERS = 'payments.shop.public.orders'
const router = (regex, replacement) => ({
  transforms: 'r',
  'transforms.r.type': 'org.apache.kafka.connect.transforms.RegexRouter',
  'transforms.r.regex': regex,
  'transforms.r.replacement': replacement,
})

function started(config = {}, facts = {}) {
  const written = { at: 0, position: 1, filled: [] }
  const source = timeline(
    { ...POSTGRES, ...config },
    { ...reported([ORDERS]), ...offsetsAt(0, { lsn: 1 }), written, ...facts },
  )
  source.at(0)
  return source
}
function missing(config = {}, facts = {}) {
  const source = started(config, facts)
  source.at(3)
  return source.state.warnings.find(({ kind }) => kind === 'missing-tables')?.names ?? []
}

test('a listed table with no topic is named after the grace, until it has one', () => {
  const source = started()
  expect([source.at(2), source.at(3)]).toEqual(['', 'missing-tables'])
  expect(source.state.warnings).toMatchObject([{ count: 1, names: ['public.usres'] }])
  expect(source.at(4, reported([ORDERS, 'payments.shop.public.Usres'], 4))).toBe('')
})

test.each([
  [{ snapshot: true, last_snapshot_record: false }, 0],
  [{ snapshot: 'INITIAL', snapshot_completed: false }, 0],
  [{ snapshot: 'true' }, 0],
  [{ initsync: true }, 0],
  [{ incremental_snapshot_collections: 'public.usres' }, 0],
  [{ snapshot: true, last_snapshot_record: true }, 1],
  [{ snapshot: 'INITIAL', snapshot_completed: true }, 1],
  [{ snapshot: 'false' }, 1],
])('with the offset %j, %i tables are missing', (offset, count) => {
  expect(missing({}, offsetsAt(0, offset))).toHaveLength(count)
})

test('Connect is asked again until its offsets say that the snapshot has ended', () => {
  const source = started({}, offsetsAt(0, { snapshot: true }))
  source.at(3)
  expect(source.state.questions).toMatchObject({ offsets: true })
})

test.each([
  ['no offset is committed', {}, offsetsAt(0)],
  ['the owner accepts it as empty', {}, { allowance: { ...DEFAULT_ALLOWANCE, emptyTables: ['public.usres'] } }],
  ['topic tracking is off', {}, reported(undefined)],
  ['the source is paused', {}, { health: 'paused' }],
  ['Kafka has its records', {}, { written: { at: 0, position: 2, filled: ['payments.shop.public.usres'] } }],
  ['the snapshot copies no data', { 'snapshot.mode': 'no_data' }, {}],
  ['there is no snapshot', { 'snapshot.mode': 'never' }, {}],
  ['the snapshot leaves it out', { 'snapshot.include.collection.list': 'public.ord.*' }, {}],
  ['it is the table for signals', { 'signal.data.collection': 'public.usres' }, {}],
  ['it is a pattern', { 'table.include.list': 'public.orders,public.audit_.*' }, {}],
  ['a class names the topics', { 'topic.naming.strategy': 'com.acme.Names' }, {}],
  ['a router merges it with another', router('.*', 'payments.all'), reported(['payments.all'])],
  ['a router cannot be followed', router('(?=p)(.*)', '$1'), {}],
])('a table is not missing if %s', (_, config, facts) => {
  expect(missing(config, facts)).toEqual([])
})

test('a table is followed through a router', () => {
  expect(missing(router('.*\\.(\\w+)', 'payments.$1'), reported(['payments.orders']))).toEqual(['public.usres'])
})

test('a name without its schema is missing, since Debezium matches whole names', () => {
  expect(missing({ 'table.include.list': 'public.orders,orders' })).toEqual(['orders'])
})

test("SQL Server's topics hold the database", () => {
  const config = {
    'connector.class': 'io.debezium.connector.sqlserver.SqlServerConnector',
    'database.names': 'eu,us',
    'table.include.list': 'dbo.orders,dbo.usres',
  }
  expect(missing(config, reported(['payments.shop.us.dbo.orders']))).toEqual(['dbo.usres'])
})

test("a reset of Connect's list loses no table, even for the next leader", () => {
  const source = started({ 'table.include.list': 'public.orders' })
  source.changeLeader()
  expect([source.at(1, reported([])), source.at(10)]).toEqual(['', ''])
})

test('the topics are asked for again after the snapshot is seen to have ended', () => {
  const source = started()
  expect([source.at(3, offsetsAt(1, { lsn: 1 })), source.state.questions]).toEqual(['', { offsets: true }])
  expect([source.at(4, reported([ORDERS], 3)), source.state.questions]).toEqual(['', { topics: true }])
})

test("a table is found missing among hundreds that are also in the snapshot's own list", () => {
  const others = Array.from({ length: 300 }, (_, at) => `public.t${at}`)
  const list = [...others, 'public.usres'].join()
  const config = { 'table.include.list': list, 'snapshot.include.collection.list': list.toUpperCase() }
  expect(missing(config, reported(others.map((table) => `payments.shop.${table}`)))).toEqual(['public.usres'])
})

test.each([
  [{ snapshot: 'INITIAL' }, true],
  [{ snapshot: 'INITIAL', snapshot_completed: true }, false],
  [{ snapshot: 'INCREMENTAL' }, false],
  [{ incremental_snapshot_collections: 'public.users' }, false],
])('the offset %j is in an initial snapshot: %s', (fields, expected) => {
  expect(isInInitialSnapshot({ partition: '{}', offset: JSON.stringify(fields) })).toBe(expected)
})
