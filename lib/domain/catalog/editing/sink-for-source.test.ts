import { expect, test } from 'vitest'
import { withAvro } from '@/lib/domain/catalog/avro'
import { findCard } from '@/lib/domain/catalog/catalog'
import { generateCard } from '@/lib/domain/catalog/generated/generate-card'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { sinkForSource } from './sink-for-source'

const AVRO = { class: 'io.apicurio.registry.utils.converter.AvroConverter', type: 'converter', version: null }
const plain = (id) => ({ card: findCard(id), binding: findCard(id).bindings[0] })
const card = (id) => withAvro(plain(id), { url: 'http://registry/apis/ccompat/v6' }, [AVRO])
const configOf = (bound, values = {}) => toConfig(bound, { ...initialValues(bound), ...values })
const debezium = (format) => configOf(card('debezium-postgresql-source'), { format })
const converters = (config) => Object.fromEntries(Object.entries(config).filter(([key]) => key.includes('.converter')))

function sinkFor(sink, config, topics = ['shop.public.orders']) {
  const { bound, advice } = sinkForSource(sink, { name: 'shop', topics, complete: true, config })
  return { config: configOf(bound), values: initialValues(bound), advice }
}

test.each(['json-schemas', 'avro'])('the JDBC sink starts with the topics of a source, and reads its %s', (format) => {
  const { config, values, advice } = sinkFor(card('debezium-jdbc-sink'), debezium(format))
  expect(values).toMatchObject({ topics: 'shop.public.orders', format, naming: 'table' })
  expect(converters(config)).toEqual(converters(debezium(format)))
  expect(advice).toBeUndefined()
})

test('tables of one name in two schemas start with their schemas in their names', () => {
  const topics = ['shop.public.orders', 'shop.sales.orders']
  expect(sinkFor(card('debezium-jdbc-sink'), debezium('json-schemas'), topics).values.naming).toBe('schema-table')
})

test('converters that the Format field does not list are copied, short of their secrets', () => {
  const source = { 'value.converter': 'a.ProtobufConverter', 'value.converter.url': 'http://r' }
  const { config, values } = sinkFor(plain('debezium-jdbc-sink'), { ...source, 'value.converter.password': '[hidden]' })
  expect(values.format).toBe('other')
  expect(converters(config)).toEqual(source)
})

test("a generated sink takes the source's converters", () => {
  const definitions = ['key.converter', 'value.converter'].map((name) => ({
    name,
    type: 'CLASS',
    displayName: name,
    documentation: '',
  }))
  const sink = generateCard({ class: 'a.SearchSinkConnector', type: 'sink', version: null }, definitions, [])
  const { config, advice } = sinkFor(sink, debezium('avro'))
  expect(config).toMatchObject({ topics: 'shop.public.orders', ...converters(debezium('avro')) })
  expect(advice).toBeUndefined()
})

test.each([
  ['debezium-jdbc-sink', 'json', true, 'needs JSON with schemas'],
  ['postgresql-sink', 'json-schemas', true, 'needs JSON without schemas'],
  ['salesforce-upsert-sink', 'avro', true, 'needs JSON without schemas'],
  ['google-bigquery-sink', 'json', false, 'ExtractNewRecordState'],
  ['pubsub-sink', 'avro', false, 'without decoding'],
  ['pubsub-sink', 'json-schemas', false, '"payload"'],
])('%s says what it makes of %s, and keeps its own converters', (id, format, unreadable, words) => {
  const { config, advice } = sinkFor(card(id), debezium(format))
  expect(advice).toEqual({ unreadable, text: expect.stringContaining(words) })
  expect(converters(config)).toEqual(converters(configOf(card(id))))
})

test.each([
  ['debezium-mysql-source', { records: 'debezium', format: 'json-schemas' }],
  ['mongodb-source', { records: 'mongodb' }],
  ['timer-source', { records: 'documents' }],
])('the MongoDB sink knows what the records of %s are', (id, expected) => {
  const { values, advice } = sinkFor(card('mongodb-sink'), configOf(card(id)))
  expect(values).toMatchObject(expected)
  expect(advice?.unreadable).not.toBe(true)
})

test("a plugin's own key called format is not the Format field", () => {
  const definitions = [{ name: 'format', type: 'STRING', displayName: 'Format', documentation: '' }]
  const sink = generateCard({ class: 'a.FileSinkConnector', type: 'sink', version: null }, definitions, [])
  const { config } = sinkFor(sink, debezium('json'))
  expect(config).toMatchObject(converters(debezium('json')))
  expect(config).not.toHaveProperty('format')
})
