import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { refusedCamelKeys } from '@/e2e/support/camel-keys'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { fieldsOf, holds, type BoundCard, type CardField, type Values } from './card'
import { CARDS, recognise } from './catalog'
import { checkConfig } from './checks/check-config'
import { checkField } from './checks/field'
import { formConfig, toFormState } from './editing/form-state'
import { initialValues, toConfig, toValues } from './mapping'
import { fillInHistory } from './schema-history'
import { catalogSecretKeys } from './secret-keys'

const RUNS = { seed: 1, numRuns: 60 }

function valueFor(field: CardField) {
  if (field.choices) return fc.constantFrom(...field.choices.map((each) => each.value))
  if (field.kind === 'switch') return fc.constantFrom('true', 'false')
  if (field.kind === 'number') return fc.constantFrom('1', '007', '922337203685477580')
  if (field.kind === 'multiline') return fc.string({ unit: 'grapheme' }).map((rest) => ` a\r\n${rest}\n`)
  if (field.id === 'url') return fc.constantFrom('http://127.0.0.1:1/a', 'https://example.com/b=c')
  const secret = field.kind === 'secret' || field.kind === 'key-file'
  const text = secret
    ? fc.string({ unit: 'grapheme' }).map((rest) => ` é${rest}\n`)
    : fc.stringMatching(/^[a-z]\w{2,8}$/)
  return field.required ? text : fc.oneof(text, fc.constant(''))
}

/** A filled-in form. Fields that are not asked for are empty. */
function valuesFor(bound: BoundCard) {
  const fields = fieldsOf(bound)
  return fc
    .record(Object.fromEntries(fields.map((field) => [field.id, valueFor(field)])))
    .map((values) => Object.fromEntries(fields.map(({ id, when }) => [id, holds(when, values) ? values[id] : ''])))
}

const needsAdmin = (bound: BoundCard, values: Values) =>
  fieldsOf(bound).some(
    ({ id, adminOnly, choices }) =>
      values[id] && (adminOnly || choices?.find(({ value }) => value === values[id])?.adminOnly),
  )

const all = CARDS.flatMap((card) => card.bindings.map((binding) => [card.id, binding.id, { card, binding }] as const))

describe.each(all)('%s on its %s binding', (_card, _binding, bound) => {
  test('is plain data, and starts with valid values', () => {
    expect(JSON.parse(JSON.stringify(bound))).toStrictEqual(bound)
    expect(fieldsOf(bound).filter((field) => field.initial && checkField(field, field.initial))).toEqual([])
  })

  test('fields to config to fields loses nothing, and the config is recognised and allowed', () => {
    // A binding that comes after one which needs a key is for a plugin that lacks that key. One for no version
    // in particular, after those for each, is for the stored configs that they do not know.
    const precedes = (binding) => binding.needsKey || (binding.major && !bound.binding.major)
    const fits = (binding) => binding === bound.binding || !precedes(binding) || binding.class !== bound.binding.class
    const cards = CARDS.map((card) => ({ ...card, bindings: card.bindings.filter(fits) }))
    const property = fc.property(valuesFor(bound), (values) => {
      const config = toConfig(bound, values)
      expect(recognise(config, cards)?.binding).toBe(bound.binding)
      expect(toFormState(bound, config)).toEqual({ values, rows: [] })
      if (!needsAdmin(bound, values)) expect(refusedCamelKeys(config)).toEqual([])
      if (bound.card.id !== 'mirror-maker')
        expect(checkConfig(fillInHistory(config, { brokers: ['kafka:9092'] }, {}))).toEqual([])
    })
    fc.assert(property, RUNS)
  })

  test('changing fields leaves no key of their former values behind', () => {
    const start = fc.oneof(valuesFor(bound), fc.constant(initialValues(bound)))
    const property = fc.property(start, valuesFor(bound), (before, values) => {
      const base = { ...toConfig(bound, before), other: 'kept' }
      const draft = { ...toFormState(bound, base), values }
      expect(formConfig(bound, base, draft)).toEqual({ ...toConfig(bound, values), other: 'kept' })
    })
    fc.assert(property, RUNS)
  })

  test('an untouched form gives back exactly the config that it opened with', () => {
    const key = fc.oneof(
      fc.constantFrom(...bound.binding.rules.map((rule) => rule.key)),
      fc.constantFrom('', 'name', 'constructor', '__proto__'),
      fc.string(),
    )
    const value = fc.oneof(
      fc.string(),
      fc.constantFrom('', HIDDEN, ' a, message ,wrap', '/event/X', '${file:/a:b}', 'a\r\nb'),
    )
    const property = fc.property(fc.array(fc.tuple(key, value), { maxLength: 40, size: 'max' }), (entries) => {
      const config = Object.fromEntries(entries)
      expect(new Map(Object.entries(formConfig(bound, config, toFormState(bound, config))))).toEqual(new Map(entries))
    })
    fc.assert(property, RUNS)
  })

  test('its secrets are declared, and pass through the form hidden', () => {
    const secrets = fieldsOf(bound).filter(({ kind }) => kind === 'secret' || kind === 'key-file')
    const property = fc.property(valuesFor(bound), (values) => {
      const asked = secrets.filter(({ id }) => values[id])
      const hidden = { ...values, ...Object.fromEntries(asked.map(({ id }) => [id, HIDDEN])) }
      const config = toConfig(bound, hidden)
      expect(catalogSecretKeys(config).map((key) => config[key])).toEqual(asked.map(() => HIDDEN))
      expect(toValues(bound, config)).toEqual(hidden)
    })
    fc.assert(property, RUNS)
  })
})
