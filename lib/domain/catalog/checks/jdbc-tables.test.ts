import { expect, test } from 'vitest'
import { jdbcSink } from '@/lib/domain/catalog/cards/jdbc-sink'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { warnConfig } from '@/lib/domain/catalog/warnings/warn-config'
import { checkConfig } from './check-config'

const bound = { card: jdbcSink, binding: jdbcSink.bindings[0] }
const sink = (values) =>
  toConfig(bound, { ...initialValues(bound), url: 'jdbc:postgresql://db/copy', user: 'a', password: 'b', ...values })
const refused = (config) => checkConfig(config).map(({ key }) => key)
const warned = (config, other) => warnConfig(config, () => [{ name: 'other', config: other }]).map(({ key }) => key)

test('by default the sink upserts and deletes by key, creates tables, and keeps names as they are', () => {
  expect(sink({})).toMatchObject({
    'insert.mode': 'upsert',
    'primary.key.mode': 'record_key',
    'delete.enabled': 'true',
    'schema.evolution': 'basic',
    'quote.identifiers': 'true',
    'key.converter.schemas.enable': 'true',
    'value.converter.replace.null.with.default': 'false',
  })
})

test('two topics that would fill one table are refused, unless one table is asked for', () => {
  const topics = 'shop.public.orders, shop.public.users, shop.sales.orders'
  expect(checkConfig(sink({ topics }))).toEqual([{ key: 'topics', message: expect.stringContaining('Topics 1 and 3') }])
  expect(refused(sink({ topics, naming: 'schema-table' }))).toEqual([])
  expect(refused(sink({ topics, tableFormat: 'all_orders' }))).toEqual([])
  expect(refused(sink({ topics: 'eu.public.orders,us.public.orders', naming: 'schema-table' }))).toEqual(['topics'])
})

test('a pattern passes only if its topics cannot share a table', () => {
  expect(refused({ ...sink({}), 'topics.regex': 'shop\\..*' })).toEqual(['topics.regex'])
  expect(refused({ ...sink({}), 'topics.regex': 'shop\\.public\\.[^.]+' })).toEqual([])
  expect(refused({ ...sink({ naming: 'topic' }), 'topics.regex': 'shop\\..*' })).toEqual([])
})

test("a sink is warned of another's table of the same name in its database", () => {
  const own = sink({ topics: 'eu.public.orders' })
  expect(warned(own, sink({ topics: 'us.public.orders' }))).toEqual(['topics'])
  expect(warned(own, sink({ topics: 'us.public.orders', url: 'jdbc:postgresql://db/us' }))).toEqual([])
})

test('a sink is warned of writing to the table that its records come from', () => {
  const source = {
    'connector.class': 'io.debezium.connector.postgresql.PostgresConnector',
    'database.hostname': 'db',
    'database.dbname': 'copy',
    'topic.prefix': 'shop',
  }
  expect(warned(sink({ topics: 'shop.public.orders' }), source)).toEqual(['connection.url'])
  expect(warned(sink({ topics: 'shop.public.orders', tableFormat: 'copies.${topic}' }), source)).toEqual([])
  expect(warned(sink({ topics: 'shop.public.orders' }), { ...source, 'database.dbname': 'shop' })).toEqual([])
})

test('a password that the plugin would rewrite is refused, and a reference is not', () => {
  expect(refused(sink({ topics: 'a', password: 'a\n${b}c' }))).toEqual(['connection.password'])
  expect(refused(sink({ topics: 'a', password: '${file:/a:b}' }))).toEqual([])
})
