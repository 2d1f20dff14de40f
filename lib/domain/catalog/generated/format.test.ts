import { expect, test } from 'vitest'
import { formConfig, toFormState } from '@/lib/domain/catalog/editing/form-state'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { withFormat } from './format'
import { generateCard } from './generate-card'

const SQL_SERVER = 'io.debezium.connector.sqlserver.SqlServerConnector'
const definitions = [{ name: 'value.converter', type: 'CLASS', displayName: 'Value converter', documentation: '' }]
const cardOf = (className) =>
  withFormat(generateCard({ class: className, type: 'source', version: null }, definitions, []))
const fresh = (bound) => toConfig(bound, initialValues(bound))

test("a database source's generated card starts with schemas, and another source's sets no converter", () => {
  expect(fresh(cardOf(SQL_SERVER))).toMatchObject({ 'value.converter.schemas.enable': 'true' })
  expect(fresh(cardOf('a.QueueSourceConnector'))).toEqual({ 'connector.class': 'a.QueueSourceConnector' })
})

test('a stored one keeps its converter', () => {
  const [bound, stored] = [cardOf(SQL_SERVER), { 'connector.class': SQL_SERVER, 'value.converter': 'a.Converter' }]
  expect(toFormState(bound, stored).values.format).toBe('other')
  expect(formConfig(bound, stored, toFormState(bound, stored))).toEqual(stored)
})
