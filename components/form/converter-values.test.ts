import { expect, test } from 'vitest'
import { findCard } from '@/lib/domain/catalog/catalog'
import { readerOf } from '@/lib/domain/catalog/converters/readers'
import { withConverters } from './converter-values'
import { configOf, editNew, formValuesOf } from './editing'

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
