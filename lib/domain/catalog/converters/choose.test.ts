import { expect, test } from 'vitest'
import { CARDS, findCard } from '@/lib/domain/catalog/catalog'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { applyFix } from '@/lib/domain/connector/hazard'
import { converterFix } from './choose'
import { BUILT_IN, readerOf, registryConverters } from './readers'
import { warnConverters } from './warn'

const converters = registryConverters({ url: 'http://127.0.0.1:1/apis/ccompat/v6' }, [
  { class: 'io.apicurio.registry.utils.converter.AvroConverter' },
])
const holding = (value, key = []) => ({
  topics: [{ topic: 't', key: [key].flat(), value: [value].flat(), basis: 'records', sources: [] }],
  converters,
})
function ofCard(id, values = {}) {
  const card = findCard(id)
  const bound = { card, binding: card.bindings[0] }
  return toConfig(bound, { ...initialValues(bound), topics: 't', ...values })
}
const MASK = { transforms: 'm', 'transforms.m.type': 'org.apache.kafka.connect.transforms.MaskField$Value' }
const SINKS = {
  any: { 'connector.class': 'com.acme.AcmeSinkConnector', topics: 't' },
  jdbc: ofCard('debezium-jdbc-sink'),
  'jdbc insert': ofCard('debezium-jdbc-sink', { mode: 'insert' }),
  mongo: ofCard('mongodb-sink'),
  'mongo changes': ofCard('mongodb-sink', { records: 'debezium' }),
  'mongo masking': { ...ofCard('mongodb-sink'), ...MASK },
  http: ofCard('http-sink'),
  'http masking': { ...ofCard('http-sink'), ...MASK },
  log: ofCard('log-sink'),
  'log masking': { ...ofCard('log-sink'), ...MASK },
  postgresql: ofCard('postgresql-sink'),
}
const fixed = (config, formats) =>
  ['key', 'value'].reduce((next, part) => {
    const fix = converterFix(config, part, formats)
    return fix ? applyFix(next, `${part}.converter`, fix) : next
  }, config)
const ENVELOPE = 'json-with-schema'

test.each([
  ['any', 'json', 'text', 'json', 'text'],
  ['any', ENVELOPE, [], ENVELOPE, 'text'],
  ['any', 'avro', 'bytes', 'avro', 'bytes'],
  ['any', 'any-text', [], 'text', 'text'],
  ['any', ['json', 'text'], [], 'text', 'text', /t is mixed: its values hold JSON without schemas and plain text/],
  ['any', 'protobuf', [], 'unset', 'text', /no converter for Protobuf/],
  ['jdbc', 'avro', 'avro', 'avro', 'avro'],
  ['jdbc', 'json', ENVELOPE, ENVELOPE, ENVELOPE, /hold JSON without schemas. This sink needs schemas/],
  ['jdbc', ENVELOPE, [], ENVELOPE, ENVELOPE, /have no keys/],
  ['jdbc insert', ENVELOPE, 'text', ENVELOPE, 'text'],
  ['jdbc insert', 'avro', [], 'avro', 'avro'],
  ['mongo', 'json', 'json', 'text', 'text'],
  ['mongo', ENVELOPE, 'text', ENVELOPE, 'text'],
  ['mongo', 'avro', 'avro', 'avro', 'text'],
  ['mongo', 'text', [], 'text', 'text', /needs JSON objects/],
  ['mongo changes', 'json', 'json', 'json', 'json'],
  ['mongo masking', 'json', [], 'json', 'text'],
  ['http', ENVELOPE, 'avro', 'bytes', 'text'],
  ['http', 'avro', [], 'bytes', 'text', /passes them on undecoded/],
  ['http masking', 'json', [], 'bytes', 'text'],
  ['log', 'bytes', [], 'text', 'text', /corrupted/],
  ['log masking', ENVELOPE, 'text', ENVELOPE, 'text'],
  ['log masking', 'text', [], 'text', 'text', /MaskField\$Value needs fields/],
  ['postgresql', ENVELOPE, [], 'bytes', 'text', /needs JSON without schemas/],
])('the sink %s, on values %j and keys %j, reads %s and %s', (sink, value, key, values, keys, warning) => {
  const formats = holding(value, key)
  const config = fixed(SINKS[sink], formats)
  expect([readerOf(config, 'value'), readerOf(config, 'key')]).toEqual([values, keys])
  expect(warnConverters(config, formats).map(({ message }) => message)).toEqual(
    warning ? [expect.stringMatching(warning)] : [],
  )
  expect(fixed(config, formats)).toEqual(config)
})

test('a converter that cannot read the sample has a fix, which takes the old options away', () => {
  const config = { ...SINKS.any, 'value.converter': 'JsonConverter', 'value.converter.decimal.format': 'numeric' }
  const [{ key, message, fix }, ...others] = warnConverters(config, holding('text'))
  expect([message, others]).toEqual([expect.stringContaining('value.converter cannot read that'), []])
  expect(applyFix(config, key, fix)).toEqual({ ...SINKS.any, 'value.converter': BUILT_IN.text.class })
})

test('a converter that Patchbay does not know is not judged', () => {
  const config = { ...SINKS.any, 'value.converter': 'com.acme.CborConverter' }
  expect(warnConverters(config, holding('bytes'))).toEqual([])
})

test('every card but the JDBC sink reads plain JSON as it is', () => {
  for (const { id } of CARDS.filter(({ id, direction }) => direction === 'sink' && id !== 'debezium-jdbc-sink')) {
    const formats = holding('json', 'text')
    const config = ofCard(id, { body: 'text' })
    expect([fixed(config, formats), warnConverters(config, formats)], id).toEqual([config, []])
  }
})
