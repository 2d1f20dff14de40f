import { expect, test } from 'vitest'
import { withAvro, withRegistry } from './avro'
import { fieldsOf } from './card'
import { findCard } from './catalog'
import { formConfig, toFormState } from './editing/form-state'
import { initialValues, toConfig } from './mapping'

const APICURIO = 'io.apicurio.registry.utils.converter.AvroConverter'
const CONFLUENT = 'io.confluent.connect.avro.AvroConverter'
const JSON_CONVERTER = 'org.apache.kafka.connect.json.JsonConverter'
const card = findCard('debezium-postgresql-source')
const plain = { card, binding: card.bindings[0] }
const apicurio = { url: 'http://registry:8080/apis/ccompat/v6' }

const offered = (registry, ...classes) =>
  withAvro(
    plain,
    registry,
    classes.map((each) => ({ class: each, type: 'converter', version: null })),
  )
const formats = (bound) =>
  fieldsOf(bound)
    .find(({ id }) => id === 'format')
    .choices.map(({ value }) => value)
const configIn = (bound, format) => toConfig(bound, { ...initialValues(bound), ...(format && { format }) })

test('Avro is offered only with a registry and a converter that can call it', () => {
  const json = ['json-schemas', 'json', 'other']
  expect(formats(offered(undefined, APICURIO, CONFLUENT))).toEqual(json)
  expect(formats(offered(apicurio))).toEqual(json)
  expect(formats(offered({ url: 'http://confluent:8081' }, APICURIO))).toEqual(json)
  expect(formats(offered(apicurio, APICURIO, CONFLUENT))).toEqual([
    'json-schemas',
    'json',
    'avro',
    'avro-confluent',
    'other',
  ])
})

test("each converter gets the registry's address in its own key, and its config opens in its format", () => {
  const bound = offered(apicurio, APICURIO, CONFLUENT)
  expect(configIn(bound, 'avro')['key.converter.apicurio.registry.url']).toBe('http://registry:8080/apis/registry/v2')
  expect(configIn(bound, 'avro-confluent')['value.converter.schema.registry.url']).toBe(apicurio.url)
  for (const format of formats(bound))
    expect(toFormState(bound, configIn(bound, format))).toMatchObject({ values: { format }, rows: [] })
})

test("a promoted config calls the target's registry", () => {
  const prod = { url: 'http://prod/apis/ccompat/v7' }
  for (const format of ['avro', 'avro-confluent']) {
    const [there, here] = [prod, apicurio].map((registry) => configIn(offered(registry, APICURIO, CONFLUENT), format))
    expect(withRegistry(here, apicurio, prod)).toEqual(there)
  }
})

test('the default has schemas, exact decimals and NULLs that stay NULL', () => {
  const config = configIn(plain)
  expect(config).toMatchObject({
    'key.converter.schemas.enable': 'true',
    'value.converter.schemas.enable': 'true',
    'value.converter.replace.null.with.default': 'false',
  })
  expect(config['decimal.handling.mode']).toBe('string')
  expect(configIn(plain, 'json')['decimal.handling.mode']).toBe('string')
})

test.each([
  ['json', { 'key.converter': JSON_CONVERTER, 'key.converter.schemas.enable': 'false' }],
  ['other', { 'key.converter': 'org.apache.kafka.connect.storage.StringConverter' }],
])('a stored connector opens as %s, and an edit leaves its converters alone', (format, key) => {
  const stored = {
    'connector.class': plain.binding.class,
    'value.converter': JSON_CONVERTER,
    'value.converter.schemas.enable': 'false',
    'decimal.handling.mode': 'string',
    ...key,
  }
  const { values, rows } = toFormState(plain, stored)
  expect(values.format).toBe(format)
  expect(formConfig(plain, stored, { values: { ...values, slot: 'a' }, rows })).toEqual({
    ...stored,
    'slot.name': 'a',
  })
})
