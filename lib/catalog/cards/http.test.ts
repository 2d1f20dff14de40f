import { expect, test } from 'vitest'
import { fieldsOf } from '@/lib/catalog/card'
import { bindingFor, recognise } from '@/lib/catalog/catalog'
import { checkField } from '@/lib/catalog/check-field'
import { draftConfig, openDraft } from '@/lib/catalog/draft'
import { initialValues, toConfig, toValues } from '@/lib/catalog/mapping'
import { catalogSecretKeys } from '@/lib/catalog/secret-keys'
import { HIDDEN } from '@/lib/connector/secrets'
import { httpSink as card } from './http'

const GENERIC = 'org.apache.camel.kafkaconnector.CamelSinkConnector'
const on = (version) => ({ card, binding: bindingFor(card, [{ class: GENERIC, type: 'sink', version }]) })
const BASIC = { topics: 't', login: 'basic', authUsername: 'a+b', authPassword: 'aB+c/d=&' }

test.each([
  ['0.11.0', 'http'],
  ['4.18.0', 'https'],
])('on %s, a password for %s stays out of the URI, and is secret', (version, scheme) => {
  const bound = on(version)
  const config = toConfig(bound, { ...initialValues(bound), ...BASIC, url: `${scheme}://127.0.0.1/hook` })
  const key = `camel.component.${scheme}.httpConfiguration.authPassword`
  expect(Object.entries(config).filter(([, value]) => value.includes('aB'))).toEqual([[key, 'aB+c/d=&']])
  expect(catalogSecretKeys(config)).toContain(key)
  expect(toValues(bound, { ...config, 'camel.sink.path.httpUri': HIDDEN })).toMatchObject(BASIC)
})

test('a password that Camel 3 cannot send is refused', () => {
  const check = (version) =>
    checkField(
      fieldsOf(on(version)).find(({ id }) => id === 'authPassword'),
      'pässword',
    )
  expect([check('0.11.0'), check('4.18.0')]).toEqual([expect.stringContaining('Authorization header'), undefined])
})

test('a stored login in the URI opens in its fields, and stays where it is', () => {
  const stored = {
    'connector.class': GENERIC,
    'camel.sink.component': 'http',
    'camel.sink.path.httpUri': '127.0.0.1/hook',
    'camel.sink.endpoint.authUsername': 'ada',
    'camel.sink.endpoint.authPassword': HIDDEN,
  }
  const bound = recognise(stored)
  const draft = openDraft(bound, stored)
  expect(draft).toMatchObject({ values: { login: 'basic', authUsername: 'ada' }, rows: [] })
  expect(draftConfig(bound, stored, draft)).toEqual(stored)
})

test('every method that is offered carries the record', () => {
  const kamelet = fieldsOf({ card, binding: card.bindings[0] }).find(({ id }) => id === 'method')
  expect(kamelet.choices.map(({ value }) => value)).toEqual(['POST', 'PUT', 'PATCH'])
  expect(toConfig(on('0.11.0'), { method: 'GET' })['camel.sink.endpoint.getWithBody']).toBe('true')
  expect(toConfig(on('0.11.0'), { method: 'DELETE' })['camel.sink.endpoint.deleteWithBody']).toBe('true')
})

test.each([
  ['url', 'http://127.0.0.1/a%2Fb', /decodes/],
  ['url', 'http://127.0.0.1/a%2541', /decodes/],
  ['url', 'http://127.0.0.1/a[0]', /"\["/],
  ['url', 'http://[::1]:8080/a+b%20%C3%A9%23', /^$/],
  ['authorization', '007', /number/],
  ['authorization', 'Bearer a\nb', /one line/],
  ['authorization', 'Bearer 1+1 %41&?#', /^$/],
  ['contentType', '[a,b]', /JSON/],
])('the %s %j is answered with %s', (id, typed, message) => {
  for (const binding of card.bindings) {
    const field = card.fields.find((each) => each.id === id)
    expect(checkField(field, typed, binding) ?? '').toMatch(message)
  }
})

test('a hidden header is not mistaken for JSON', () => {
  const bound = on('4.18.0')
  const field = fieldsOf(bound).find(({ id }) => id === 'authorization')
  expect(checkField(field, HIDDEN, bound.binding)).toBeUndefined()
})
