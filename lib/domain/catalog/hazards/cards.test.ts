import { describe, expect, test } from 'vitest'
import { refusedCamelKeys } from '@/e2e/support/camel-keys'
import { fieldsOf } from '@/lib/domain/catalog/card'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { CARDS } from '@/lib/domain/catalog/catalog'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { applyFix, needsCure } from '@/lib/domain/connector/hazard'
import { redirectedSecrets } from '@/lib/domain/secrets/kept-secrets'
import { findHazards } from './hazards'

/** Earlier bindings of its class fit every version, so this one only opens stored connectors. */
const NEVER_NEW = 'generic-login-in-uri'

const all = CARDS.flatMap((card) =>
  card.bindings
    .filter(({ id, withheld }) => !withheld && id !== NEVER_NEW)
    .map((binding) => [card.id, binding.id, { card, binding }]),
)

/** The card's defaults, with the first choice or a word of its own in each field that must be filled in. */
function fresh(bound) {
  const values = initialValues(bound)
  for (const { id, required, choices } of fieldsOf(bound)) if (required) values[id] ||= choices?.[0].value ?? id
  return toConfig(bound, values)
}

describe.each(all)('%s on its %s binding', (_card, _binding, bound) => {
  const hazardsOf = (config) => findHazards(config, bound.binding.major?.below ? '0.11.0' : '4.18.0')

  test('starts with no hazard', () => expect(hazardsOf(toConfig(bound, initialValues(bound)))).toEqual([]))

  test('needs no attention once it is filled in', () => {
    expect(hazardsOf(fresh(bound)).filter(({ deliberate }) => !deliberate)).toEqual([])
  })

  test('that lacks any one of its keys gets a cure that works, and that an engineer may save', () => {
    for (const missing of Object.keys(fresh(bound)).filter((key) => !bound.binding.identity?.[key])) {
      const { [missing]: _value, ...config } = fresh(bound)
      for (const { key, fix } of hazardsOf(config).filter(({ fix }) => fix)) {
        const cured = applyFix(config, key, fix)
        expect(hazardsOf(cured).filter((left) => left.key === key && !left.deliberate)).toEqual([])
        // Stored secrets need not be typed again, unless the cure is part of an address.
        if (!key.includes('.path.')) expect(redirectedSecrets(['password'], config, cured)).toEqual([])
        expect(refusedCamelKeys(cured)).toEqual([])
      }
    }
  })
})

test("a mirror's harmful defaults are hazards, and values that are written out are not", () => {
  const mirror = { 'connector.class': 'MirrorSourceConnector' }
  const chosen = { 'sync.topic.acls.enabled': 'true', 'source.consumer.isolation.level': 'read_uncommitted' }
  expect(findHazards(mirror).map(({ key }) => key)).toEqual(Object.keys(chosen))
  expect(findHazards({ ...mirror, ...chosen })).toEqual([])
})

test.each([
  ['aws-s3-source', 'deleteAfterRead', 'false'],
  ['aws-sqs-source', 'deleteAfterRead', 'false'],
  ['google-storage-source', 'deleteAfterRead', 'false'],
  ['postgresql-source', 'query', 'SELECT 1'],
  ['postgresql-source', 'consumedQuery', 'DELETE FROM a'],
])('an earlier %s with %s=%s needs attention until its owner accepts that', (kamelet, property, value) => {
  const key = `camel.kamelet.${kamelet}.${property}`
  const config = { 'connector.class': kameletClass(kamelet).class, [key]: value }
  const [hazard] = findHazards(config)
  expect(needsCure([hazard])).toBe(true)
  const accepted = applyFix(config, key, hazard.fix)
  expect([accepted[key], findHazards(accepted)]).toEqual([value, [{ key, message: hazard.message, deliberate: true }]])
})
