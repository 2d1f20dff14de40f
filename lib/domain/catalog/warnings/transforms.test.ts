import { expect, test } from 'vitest'
import { NO_FIELDS_SENT, warnTransforms } from './transforms'

const chain = (...names: string[]) => ({
  'connector.class': 'org.example.SomeSinkConnector',
  'value.converter': 'org.apache.kafka.connect.storage.StringConverter',
  transforms: names.map((_name, at) => `t${at}`).join(','),
  ...Object.fromEntries(
    names.map((name, at) => [`transforms.t${at}.type`, `org.apache.kafka.connect.transforms.${name}`]),
  ),
})

test('a transform of fields that gets plain text is warned of', () => {
  expect(warnTransforms(chain('InsertHeader', 'InsertField$Value'))).toMatchObject([{ key: 'transforms.t1.type' }])
})

test('a value that may have fields gets no warning', () => {
  expect(warnTransforms(chain('HoistField$Value', 'InsertField$Value'))).toEqual([])
  expect(warnTransforms({ ...chain('MaskField$Value'), 'value.converter': 'JsonConverter' })).toEqual([])
  expect(warnTransforms({ ...chain('MaskField$Value'), 'connector.class': 'SomeSourceConnector' })).toEqual([])
})

test("Kafka's Filter is warned of until it has a predicate", () => {
  expect(warnTransforms(chain('Filter'))).toMatchObject([{ key: 'transforms.t0.predicate' }])
  expect(warnTransforms({ ...chain('Filter'), 'transforms.t0.type': 'Filter' })).toHaveLength(1)
  expect(warnTransforms({ ...chain('Filter'), 'transforms.t0.predicate': 'p' })).toEqual([])
  expect(warnTransforms({ ...chain('Filter'), 'transforms.t0.type': 'io.debezium.transforms.Filter' })).toEqual([])
})

test('an HTTP sink is warned of a chain that ends in fields, and is not advised to make more', () => {
  const http = (...names: string[]) => ({
    ...chain(...names),
    'connector.class': 'CamelSinkConnector',
    'camel.sink.component': 'http',
  })
  expect(warnTransforms(http('MaskField$Value', 'InsertHeader'))).toEqual([
    { key: 'transforms.t0.type', message: NO_FIELDS_SENT },
  ])
  expect(warnTransforms(http('HoistField$Value', 'ExtractField$Value'))).toEqual([])
})
