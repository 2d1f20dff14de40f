import { expect, test } from 'vitest'
import { fieldsOf, isFieldRule } from '@/lib/domain/catalog/card'
import { CARDS } from '@/lib/domain/catalog/catalog'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { checkField } from './field'

const REFERENCE = '${file:/secrets/hook.properties:url}'

test('a URL that is split over two keys takes a reference only after its scheme', () => {
  const split = CARDS.flatMap((card) =>
    card.bindings.flatMap((binding) =>
      binding.rules
        .filter(isFieldRule)
        .filter(({ encoding }) => encoding === 'url-scheme')
        .map((rule) => ({ bound: { card, binding }, rule })),
    ),
  )
  expect(split).not.toHaveLength(0)
  for (const { bound, rule } of split) {
    const field = fieldsOf(bound).find(({ id }) => id === rule.field)!
    expect(checkField(field, REFERENCE)).toMatch(/https:/)
    expect(checkField(field, `https://${REFERENCE}`)).toBeUndefined()
    const config = toConfig(bound, { ...initialValues(bound), [field.id]: `https://${REFERENCE}` })
    expect(config[rule.key]).toBe('https')
    expect(Object.values(config)).toContain(REFERENCE)
  }
})

test('a pattern from the settings is read as policy reads it, and takes no time on a value that nearly fits', () => {
  const field = { kind: 'text', pattern: { regex: '(?i)([a-z]+\\.?)+\\.com', message: 'No.', declared: true } }
  expect(checkField(field, 'DB.example.com')).toBeUndefined()
  for (const value of ['db.example.com/x', 'a'.repeat(200)]) expect(checkField(field, value)).toBe('No.')
})
