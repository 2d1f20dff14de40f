import { expect, test } from 'vitest'
import { refusedCamelKeys } from '@/e2e/support/camel-keys'
import { fieldsOf } from '@/lib/domain/catalog/card'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { STRING_CONVERTER } from '@/lib/domain/catalog/cards/common'
import { CARDS, findCard, recognise } from '@/lib/domain/catalog/catalog'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { checkKamelet } from '@/lib/domain/catalog/checks/kamelet'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { applyFix } from '@/lib/domain/connector/hazard'
import { findHazards } from './hazards'

const kamelet = (name, properties = {}) => ({
  'connector.class': kameletClass(name).class,
  ...Object.fromEntries(Object.entries(properties).map(([key, value]) => [`camel.kamelet.${name}.${key}`, value])),
})
const asText = (name) => ({ 'connector.class': name, 'value.converter': STRING_CONVERTER })
const at = (config, end) => findHazards(config).find(({ key }) => key.endsWith(end))
const bound = (id) => ({ card: findCard(id), binding: findCard(id).bindings.at(-1) })
const fromCard = (id, entries = {}) => toConfig(bound(id), { ...initialValues(bound(id)), ...entries })
const field = (cardId, id) => fieldsOf(bound(cardId)).find((each) => each.id === id)

test.each([
  [kamelet('google-sheets-sink'), 'valueInputOption'],
  [kamelet('google-sheets-sink'), 'transforms'],
  [kamelet('google-sheets-source'), 'valueRenderOption'],
  [kamelet('google-mail-source', { markAsRead: 'false' }), 'maxResults'],
  [kamelet('google-calendar-source'), 'syncFlow'],
  [kamelet('google-calendar-source'), 'consumeFromNow'],
  [kamelet('google-bigquery-sink'), 'enableFeatures'],
  [{ ...kamelet('google-pubsub-sink'), 'value.converter': STRING_CONVERTER }, 'value.converter'],
  [kamelet('google-pubsub-source'), 'RoutesCreateByKamelet'],
  [asText('CloudPubSubSinkConnector'), 'value.converter'],
  [asText('CloudPubSubSourceConnector'), 'value.converter'],
])('%o has a cure at %s that an engineer may save', (config, end) => {
  const { key, fix } = at(config, end)
  const cured = applyFix(config, key, fix)
  expect(at(cured, end)).toBeUndefined()
  expect(refusedCamelKeys(cured)).toEqual([])
})

test.each([
  ['pubsub-source', {}],
  ['pubsub-sink', {}],
  ['google-storage-source', { deleteAfterRead: 'true' }],
  ['google-storage-sink', {}],
  ['google-sheets-source', { repeatCount: '1' }],
  ['google-bigquery-sink', {}],
  ['google-calendar-source', {}],
])('a new %s has no harmful setting', (id, entries) => {
  expect(findHazards(fromCard(id, entries))).toEqual([])
})

test.each([
  ['google-storage-source', 'deleteAfterRead'],
  ['google-sheets-source', 'repeatCount'],
  ['google-mail-source', 'markAsRead'],
])('%s has no harmless default, so its user must choose %s', (cardId, id) => {
  expect(checkField(field(cardId, id), initialValues(bound(cardId))[id])).toBeDefined()
})

test.each([
  [kamelet('google-sheets-source', { spreadsheetId: 'a' }), 'repeatCount'],
  [kamelet('google-mail-source', { markAsRead: 'false' }), 'markAsRead'],
])('%o repeats without end, and needs attention at %s until that is accepted', (config, end) => {
  const { key, fix, deliberate } = at(config, end)
  expect([deliberate, at(applyFix(config, key, fix), end).deliberate]).toEqual([undefined, true])
})

test.each(['google-functions-sink', 'google-sheets-sink', 'google-mail-source'])(
  '%s is withheld, and a stored one is told why',
  (id) => {
    const { binding } = recognise(kamelet(id))
    expect(binding.withheld).toMatch(/Use the .* (sink|source)/)
    expect(at(kamelet(id), 'connector.class').message).toBe(binding.withheld)
  },
)

test.each([
  ['google-mail-source', 'labels', 'INBOX, Orders'],
  ['google-sheets-source', 'range', "'Sales, 2026'!A:D"],
  ['pubsub-sink', 'project', 'example.com:sales'],
  ['google-bigquery-sink', 'table', 'sales:orders'],
])('%s refuses as its %s what Camel would split: %s', (cardId, id, text) => {
  expect(checkField(field(cardId, id), text)).toBeDefined()
})

test("BigQuery's project must be that of the key, wherever the key can be read", () => {
  const config = (project, key) =>
    fromCard('google-bigquery-sink', { project, key, topics: 't', dataset: 'd', table: 't' })
  const key = JSON.stringify({ project_id: 'sales' })
  expect(checkKamelet(config('other', key))).toMatchObject([{ key: expect.stringMatching(/projectId$/) }])
  expect(at(config('other', key), 'projectId')).toBeDefined()
  expect(checkKamelet(config('sales', key))).toEqual([])
  expect(checkKamelet(config('other', '${file:/secrets/google:key}'))).toEqual([])
})

test('a bucket cannot be its own archive', () => {
  const entries = { topics: 't', key: '{}', bucketNameOrArn: 'orders', prefix: 'in/', deleteAfterRead: 'true' }
  const errors = (archive) => checkKamelet(fromCard('google-storage-source', { ...entries, archive }))
  expect(errors('orders')).toMatchObject([{ key: 'camel.component.google-storage.destinationBucket' }])
  expect(errors('orders-done')).toEqual([])
})

test.each(CARDS.filter(({ family }) => family === 'Google'))('$id refuses a line break in every text', (card) => {
  const taking = card.bindings
    .filter(({ withheld }) => !withheld)
    .flatMap((binding) => fieldsOf({ card, binding }).filter((each) => !checkField(each, 'one\ntwo', binding)))
  expect(taking.filter(({ kind }) => kind === 'text' || kind === 'secret').map(({ id }) => id)).toEqual([])
})
