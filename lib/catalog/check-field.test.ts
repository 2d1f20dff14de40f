import { expect, test } from 'vitest'
import { fieldsOf, isFieldRule } from './card'
import { CARDS } from './catalog'
import { checkField } from './check-field'
import { initialValues, toConfig } from './mapping'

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
