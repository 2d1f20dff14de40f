import { expect, test } from 'vitest'
import { CARDS, findCard } from '@/lib/domain/catalog/catalog'
import { addStep } from '@/lib/domain/catalog/chain'
import { formConfig, toFormState } from '@/lib/domain/catalog/editing/form-state'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { STRING_CONVERTER, TRANSFORMS } from './common'

/** SQS carries only text, so its card asks what the records hold. */
const BINARY = { body: 'base64' }

/** The Sheets sink reads its records as JSON, and is offered for no new connector. */
const SINKS = CARDS.filter(
  ({ id, direction }) => direction === 'sink' && !['log-sink', 'google-sheets-sink'].includes(id),
)
  .flatMap((card) => card.bindings.map((binding) => ({ card, binding })))
  .filter(({ binding }) => binding.class.startsWith('org.apache.camel.') && binding.id !== 'generic-login-in-uri')
  .map(
    (bound) =>
      [
        `${bound.card.id} on ${bound.binding.id}`,
        bound,
        toConfig(bound, { ...initialValues(bound), ...BINARY }),
      ] as const,
  )

test.each(SINKS)('%s takes bytes and skips tombstones', (_name, _bound, config) => {
  const [first] = config.transforms.split(',')
  expect(config['value.converter']).toMatch(/ByteArrayConverter$/)
  expect(config[`transforms.${first}.type`]).toMatch(/\.Filter$/)
  expect(config[`predicates.${config[`transforms.${first}.predicate`]}.type`]).toMatch(/RecordIsTombstone$/)
})

test.each(SINKS)('%s retries', (_name, { binding }, config) => {
  const retries = Number(config['camel.error.handler.max.redeliveries'])
  expect(retries).toBeGreaterThan(0)
  // A poll whose every record is refused must end well before Kafka's default of five minutes.
  expect(retries * Number(config['consumer.override.max.poll.records'])).toBeLessThan(150)
  expect(config['camel.context.errorHandlerFactory']).toBe(binding.major?.below ? undefined : '#bean:ckcErrorHandler')
})

const card = findCard('http-sink')
const http = { card, binding: card.bindings[0] }
const STORED = {
  'connector.class': http.binding.class,
  'camel.kamelet.http-sink.url': 'http://127.0.0.1/hook',
  topics: 'orders',
  'value.converter': STRING_CONVERTER,
}

test('a sink that was stored without these defaults gains none of them by an edit', () => {
  const draft = toFormState(http, STORED)
  expect(formConfig(http, STORED, draft)).toEqual(STORED)
  const edited = formConfig(http, STORED, { ...draft, values: { ...draft.values, contentType: 'text/csv' } })
  expect(edited).toMatchObject({ ...STORED, transforms: 'contentType' })
  expect(JSON.stringify(edited)).not.toMatch(/tombstone|redeliver/i)
})

test.each([
  [STORED, 'hasHeaderKey'],
  [toConfig(http, initialValues(http)), 'isTombstone,hasHeaderKey'],
])("a user's own predicate joins those that the config has", (base, predicates) => {
  const added = addStep(base, 'predicates', `${TRANSFORMS}.predicates.HasHeaderKey`, [])
  expect(formConfig(http, base, toFormState(http, added)).predicates).toBe(predicates)
})
