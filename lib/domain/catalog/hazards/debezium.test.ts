import { expect, test } from 'vitest'
import { findCard } from '@/lib/domain/catalog/catalog'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { applyFix } from '@/lib/domain/connector/hazard'
import { findHazards } from './hazards'

const card = findCard('debezium-postgresql-source')
const bound = { card, binding: card.bindings[0] }
const fresh = toConfig(bound, { ...initialValues(bound), format: 'json' })

test("a source that damages NULLs and large values is cured with the card's own keys", () => {
  const stored = Object.fromEntries(Object.entries(fresh).filter(([key]) => !/^value.*null|reselect|^post/.test(key)))
  const hazards = findHazards(stored)
  expect(hazards.map(({ key }) => key)).toEqual(['value.converter.replace.null.with.default', 'post.processors'])
  expect(hazards.reduce((config, { key, fix }) => applyFix(config, key, fix), stored)).toEqual(fresh)
  expect(findHazards(fresh)).toEqual([])
})

test('a new source keeps intervals exact', () => {
  expect(fresh['interval.handling.mode']).toBe('string')
})
