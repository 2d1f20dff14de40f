import { expect, test } from 'vitest'
import { fieldsOf } from '@/lib/domain/catalog/card'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { formConfig, toFormState } from '@/lib/domain/catalog/editing/form-state'
import { generateCard } from '@/lib/domain/catalog/generated/generate-card'
import { findHazards } from '@/lib/domain/catalog/hazards/hazards'
import { initialValues, toConfig, toValues } from '@/lib/domain/catalog/mapping'
import { kameletClass } from './camel-classes'
import { postgresSink, postgresSource } from './postgresql'

const [source, sink] = [postgresSource, postgresSink].map((card) => ({ card, binding: card.bindings[0] }))
const QUERY = 'camel.kamelet.postgresql-sink.query'
const STATEMENT = 'DELETE FROM t -- one\nWHERE id = :#id'
const problem = (bound, id, text) =>
  checkField(
    fieldsOf(bound).find((field) => field.id === id),
    text,
    bound.binding,
  )

test('the source makes the user choose between repeats and loss, and its page tells which it is', () => {
  expect(problem(source, 'delivery', initialValues(source).delivery)).toBe('Choose one.')
  const told = (values) => findHazards(toConfig(source, { query: 'SELECT 1', ...values })).map(({ message }) => message)
  expect(told({ delivery: 'repeat' })).toEqual([expect.stringContaining('every poll')])
  expect(told({ delivery: 'at-most-once', consumedQuery: 'x' })).toEqual([expect.stringContaining('can lose rows')])
})

test('the source writes dates as text, and its topics without spaces', () => {
  expect(toConfig(source, { topics: 'a, b' })).toMatchObject({
    topics: 'a,b',
    'camel.dataformat.jackson.disableFeatures': 'WRITE_DATES_AS_TIMESTAMPS',
  })
})

test("the sink keeps decimals exact, and a comment's line break", () => {
  const config = toConfig(sink, { query: STATEMENT })
  expect(config).toMatchObject({
    [QUERY]: 'DELETE FROM t -- one%250AWHERE id = :#id',
    'camel.dataformat.jackson.enableFeatures': 'USE_BIG_DECIMAL_FOR_FLOATS',
  })
  expect(toValues(sink, config).query).toBe(STATEMENT)
})

test('the field refuses what Camel cannot carry', () => {
  expect(problem(sink, 'query', "SELECT 'a#b'")).toContain('"#"')
  expect(problem(sink, 'query', "SELECT 'a&b', '%deleted%'")).toBeUndefined()
})

test('a stored statement stays as it is when another field changes', () => {
  const stored = { 'connector.class': sink.binding.class, [QUERY]: STATEMENT }
  const draft = toFormState(sink, stored)
  const edited = formConfig(sink, stored, { ...draft, values: { ...draft.values, tasks: '2' } })
  expect(edited).toEqual({ ...stored, 'tasks.max': '2' })
})

test('the generated cards of the other databases do the same', () => {
  const generated = (kamelet, type) => generateCard({ class: kameletClass(kamelet).class, type, version: null }, [], [])
  const [mysqlSource, mysqlSink] = [generated('mysql-source', 'source'), generated('mysql-sink', 'sink')]
  expect(problem(mysqlSource, 'delivery', initialValues(mysqlSource).delivery)).toBe('Choose one.')
  expect(toConfig(mysqlSource, { delivery: 'repeat' })).not.toHaveProperty('delivery')
  const key = 'camel.kamelet.mysql-sink.query'
  expect(fieldsOf(mysqlSink).find(({ id }) => id === key).kind).toBe('multiline')
  expect(toConfig(mysqlSink, { [key]: STATEMENT })).toMatchObject({
    [key]: 'DELETE FROM t -- one%250AWHERE id = :#id',
    'camel.dataformat.jackson.enableFeatures': 'USE_BIG_DECIMAL_FOR_FLOATS',
  })
})
