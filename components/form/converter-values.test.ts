import { expect, test } from 'vitest'
import { findCard } from '@/lib/domain/catalog/catalog'
import { readerOf } from '@/lib/domain/catalog/converters/readers'
import { converterControls, withConverters } from './converter-values'
import { configOf, editNew, editPrefilled, formValuesOf } from './editing'

function open(id) {
  const card = findCard(id)
  const editing = editNew({ card, binding: card.bindings[0] })
  const set = (values, value, key) =>
    withConverters(editing, values, ['key', 'value'], { topics: [{ value: [value], key: [key] }], converters: {} })
  return { editing, set, values: formValuesOf(editing, editing.opened) }
}

test("the converters follow the topics, away from a card's own and back, and other rows stay", () => {
  const { editing, set, values } = open('debezium-jdbc-sink')
  const typed = { ...values, rows: [{ key: 'primary.key.fields', value: 'id ' }] }
  const forText = { ...typed, ...set(typed, 'json-with-schema', 'text') }
  const config = configOf(editing, forText)
  expect([readerOf(config, 'key'), readerOf(config, 'value')]).toEqual(['text', 'json-with-schema'])
  expect(config).not.toHaveProperty(['key.converter.schemas.enable'])
  expect(set(forText, 'json-with-schema', 'text')).toBeUndefined()
  expect({ ...typed, ...set(forText, 'json-with-schema', 'json-with-schema') }).toEqual(typed)
})

test('a converter that depends on an open choice is left to that choice', () => {
  const { set, values } = open('aws-sqs-sink')
  expect(set(values, 'json', 'text')).toBeUndefined()
})

test("a row is the user's choice of a converter as soon as its key is typed", () => {
  const { editing, values } = open('http-sink')
  const typing = { ...values, rows: [{ key: 'value.converter', value: '' }] }
  expect(converterControls(editing, typing, 'value')).not.toBe(converterControls(editing, values, 'value'))
})

test("the card's converter returns when the row that overrides it is removed", () => {
  const { bound, base } = open('http-sink').editing
  const editing = editPrefilled({ config: { ...base, 'value.converter': 'JsonConverter' } }, bound)
  expect(configOf(editing, { ...formValuesOf(editing, editing.opened), rows: [] })).toEqual(base)
})
