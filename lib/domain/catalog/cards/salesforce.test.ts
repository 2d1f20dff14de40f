import { expect, test } from 'vitest'
import { CARDS, findCard } from '@/lib/domain/catalog/catalog'
import { formConfig, toFormState } from '@/lib/domain/catalog/editing/form-state'
import { findHazards } from '@/lib/domain/catalog/hazards/hazards'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { applyFix } from '@/lib/domain/connector/hazard'

const KAMELET = 'camel.kamelet.salesforce-source.'
const on = (cardId, id) => ({
  card: findCard(cardId),
  binding: findCard(cardId).bindings.find((each) => each.id === id),
})
const configOn = (bound, values = {}) => toConfig(bound, { ...initialValues(bound), ...values })
const kamelet = on('salesforce-source', 'kamelet')

test.each(CARDS.filter(({ family }) => family === 'Salesforce'))(
  '$id prefers client credentials, and starts with a password only where there is no other login',
  (card) => {
    const logins = card.bindings.map((binding) => initialValues({ card, binding }).login)
    expect(logins).toEqual(['client-credentials', 'password', 'refresh-token'])
  },
)

test.each([
  ['generic', 'camel.source.endpoint.replayId'],
  ['generic-before-4', 'camel.source.endpoint.replayId'],
  ['kamelet', `${KAMELET}replayId`],
])('a new source on %s replays what Salesforce keeps, and a stored one stays as it is', (id, key) => {
  const bound = on('salesforce-source', id)
  const { [key]: replay, ...stored } = configOn(bound)
  expect(replay).toBe('-2')
  const draft = toFormState(bound, stored)
  expect(draft.values.start).toBe('new')
  const edited = formConfig(bound, stored, { ...draft, values: { ...draft.values, topics: 'a' } })
  expect(edited).toEqual({ ...stored, topics: 'a' })
})

test.each([
  [{ pushTopic: 'Contacts' }, ['notifyForOperationUpdate', 'notifyForOperationDelete', 'notifyForOperationUndelete']],
  [{ channel: 'platform-event', event: 'Order__e' }, ['rawPayload']],
  [{ channel: 'change-data', changeEvent: 'ContactChangeEvent' }, ['rawPayload']],
])('the Kamelet source with %o needs %o, which one click adds to a stored one', (values, properties) => {
  const config = configOn(kamelet, values)
  expect(findHazards(config)).toEqual([])
  const keys = properties.map((name) => KAMELET + name)
  const stored = Object.fromEntries(Object.entries(config).filter(([key]) => !keys.includes(key)))
  const [{ key, fix }] = findHazards(stored)
  expect(applyFix(stored, key, fix)).toEqual(config)
})

test('a stored Kamelet upsert is warned of', () => {
  expect(findHazards(configOn(on('salesforce-upsert-sink', 'kamelet')))).toEqual([
    { key: 'connector.class', message: expect.stringContaining('dropped without an error') },
  ])
})

test('a tombstone deletes only when that is chosen', () => {
  const bound = on('salesforce-delete-sink', 'generic')
  expect(configOn(bound).transforms).toBe('skipTombstones')
  expect(configOn(bound, { deleteBy: 'tombstone' })).toMatchObject({
    transforms: 'onlyTombstones,recordId',
    'transforms.onlyTombstones.negate': 'true',
  })
})

test('a delete sink from before tombstones were skipped gets its predicate when it is switched to them', () => {
  const bound = on('salesforce-delete-sink', 'generic-before-4')
  const stored = Object.fromEntries(
    Object.entries(configOn(bound)).filter(([key]) => !/^(transforms|predicates)/.test(key)),
  )
  const { values, rows } = toFormState(bound, stored)
  const edited = formConfig(bound, stored, { values: { ...values, deleteBy: 'tombstone' }, rows })
  expect(edited.predicates).toBe(edited['transforms.onlyTombstones.predicate'])
  expect(edited[`predicates.${edited.predicates}.type`]).toMatch(/RecordIsTombstone$/)
})
