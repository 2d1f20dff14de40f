import { describe, expect, test } from 'vitest'
import { allowedCamelKeys } from '@/lib/domain/catalog/camel/allowed-keys'
import { findKamelet, needsValue } from '@/lib/domain/catalog/camel/kamelets'
import { fieldsOf, isFieldRule, isListRule } from '@/lib/domain/catalog/card'
import { CARDS } from '@/lib/domain/catalog/catalog'
import { checkConfig } from '@/lib/domain/catalog/checks/check-config'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'

const WORKERS_OWN = /\.(use(Default|Profile)CredentialsProvider|profileCredentialsName|privateKey\w+|keystore.*)$/

const all = CARDS.flatMap((card) => card.bindings.map((binding) => ({ card, binding })))
const camel = all.filter(({ binding }) => binding.class.includes('.camel.'))
const titled = (list) => list.map((bound) => [bound.card.id, bound.binding.id, bound])

describe.each(titled(all.filter(({ binding }) => binding.id === 'kamelet')))('%s on its %s', (_card, _id, bound) => {
  const kamelet = findKamelet(bound.binding.class)
  const fresh = toConfig(bound, initialValues(bound))
  const own = bound.binding.rules
    .filter((rule) => rule.key.startsWith('camel.kamelet.') && !isListRule(rule))
    .map((rule) => ({
      rule,
      facts: kamelet.keys.find(({ key }) => key === rule.key),
      field: isFieldRule(rule) ? fieldsOf(bound).find(({ id }) => id === rule.field) : undefined,
    }))

  test("has the Kamelet's direction, and only its keys", () => {
    expect(kamelet.direction).toBe(bound.card.direction)
    expect(own.filter(({ facts }) => !facts).map(({ rule }) => rule.key)).toEqual([])
  })

  test('sets each required key, or refuses a config without it', () => {
    const refused = checkConfig(fresh).map(({ key }) => key)
    const needed = kamelet.keys.filter(needsValue).map(({ key }) => key)
    expect([...Object.keys(fresh), ...refused]).toEqual(expect.arrayContaining([...needed, 'topics']))
  })

  test('offers only values of the right type that the Kamelet allows', () => {
    for (const { rule, facts, field } of own) {
      const offered =
        field?.kind === 'switch' ? ['true', 'false'] : field ? field.choices?.map(({ value }) => value) : [rule.value]
      const allowed = facts.type === 'BOOLEAN' ? ['true', 'false'] : facts.allowed
      if (allowed) expect(allowed, rule.key).toEqual(expect.arrayContaining(offered ?? ['any text']))
      if (!['INT', 'LONG'].includes(facts.type)) continue
      if (field) expect(field.kind, rule.key).toBe('number')
      else expect(rule.value, rule.key).toMatch(/^-?\d+$/)
    }
  })

  test("treats as secret just the Kamelet's secrets", () => {
    const asked = own.filter(({ field }) => ['secret', 'key-file'].includes(field?.kind))
    expect(asked).toEqual(own.filter(({ facts }) => facts.secret))
  })

  test('starts by keeping or archiving what it reads, or makes the user choose', () => {
    const changing = kamelet.keys.filter(({ name }) => /^(deleteAfterRead|markAsRead|delete)$/.test(name))
    const archives = fresh[`camel.kamelet.${kamelet.name}.moveAfterRead`] === 'true'
    const mustChoose = (key) => !fresh[key] && own.some(({ rule, field }) => rule.key === key && field?.required)
    expect(changing.filter(({ key }) => fresh[key] !== 'false' && !archives && !mustChoose(key))).toEqual([])
  })
})

test.each(titled(camel))("%s on %s keeps the worker's files and identity for admins", (_card, _id, bound) => {
  expect([...allowedCamelKeys(bound).keys()].filter((key) => WORKERS_OWN.test(key))).toEqual([])
})

test.each(titled(camel.filter(({ card }) => card.direction === 'sink')))(
  "%s on %s drops a producer's headers",
  (_card, _id, bound) => {
    const config = toConfig(bound, initialValues(bound))
    const removed = config['camel.map.headers'] === 'false' ? '.*' : config['camel.remove.headers.pattern']
    expect(config['camel.map.properties']).toBe('false')
    for (const header of ['CamelHttpUri', 'sObjectName', 'file']) expect(header).toMatch(new RegExp(`^${removed}$`))
  },
)
