import { expect, test } from 'vitest'
import { fieldsOf } from '@/lib/domain/catalog/card'
import { bindingFor, recognise } from '@/lib/domain/catalog/catalog'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { formConfig, toFormState } from '@/lib/domain/catalog/editing/form-state'
import { initialValues, toConfig, toValues } from '@/lib/domain/catalog/mapping'
import { catalogSecretKeys } from '@/lib/domain/catalog/secret-keys'
import { findSecrets, HIDDEN } from '@/lib/domain/secrets/secrets'
import { httpSink as card, httpSource } from './http'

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
  const draft = toFormState(bound, stored)
  expect(draft).toMatchObject({ values: { login: 'basic', authUsername: 'ada' }, rows: [] })
  expect(formConfig(bound, stored, draft)).toEqual(stored)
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
  ['url', 'http://127.0.0.1/a?limit=10', /goes in "Query string"/],
  ['queryString', 'b=a+%2B%26&httpMethod=GET&a[]=1,2&bare&code=${file:/a:b}', /^$/],
  ['queryString', '?a=1', /Leave it out/],
  ['queryString', 'a=b c', /%20/],
  ['queryString', 'a=100%', /%25/],
  ['queryString', 'a=b#c', /%23/],
  ['queryString', '007', /id=10/],
  ['queryString', '1,2', /id=10/],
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

test.each([
  ['limit=10&sort=name', false],
  ['code=${file:/a:b}&limit=10', false],
  ['code=abc', true],
  ['apikey=abc', true],
  ['v=1&sig=abc', true],
])('the query string %s stays out of the URI, and whether it is secret is %s', (queryString, secret) => {
  const config = toConfig(on('4.18.0'), { url: 'http://127.0.0.1/hook', queryString })
  const key = 'transforms.queryString.value.literal'
  expect(Object.keys(config).filter((each) => config[each].includes(queryString))).toEqual([key])
  expect([...findSecrets(config, new Set())]).toEqual(secret ? [key] : [])
})

test.each(['', 'a=1'])('with the query string %j, its header gets through only if the card sets it', (queryString) => {
  for (const login of ['none', 'header']) {
    const config = toConfig(on('4.18.0'), { login, authorization: 'Bearer a', queryString })
    const removed = new RegExp(`^${config['camel.remove.headers.pattern']}$`)
    const kept = ['CamelHttpRawQuery', 'CamelHttpQuery', 'CamelRestHttpQuery'].filter((name) => !removed.test(name))
    expect(kept).toEqual(queryString ? ['CamelHttpRawQuery'] : [])
  }
})

test.each([
  ['?limit=10&q=a+b%20%C3%A9&$top=1&author=ada&code=RAW(a+b/c=)', /^$/],
  ['?proxyHost=127.0.0.1', /option of its own/],
  ['?a=1&Auth-Username=ada', /option of its own/],
  ['?setUserAgent=a', /option of its own/],
  ['?camelContext.name=a', /parameter's name/],
  ['?%70roxyHost=127.0.0.1', /parameter's name/],
  ['?a=%26proxyHost=127.0.0.1', /even escaped/],
  ['?a=%2526', /even escaped/],
  ['?a=RAW(b)c)', /even escaped/],
  ['?a=b%2Bc', /inside RAW/],
  ['?a=100%', /no valid escape/],
  ['?pretty', /pretty=true/],
  ['?a=1&', /pretty=true/],
  ['&a=1', /Start the query string/],
])("a source's URL that ends in %s is answered with %s", (end, message) => {
  expect(checkField(httpSource.fields[0], `http://127.0.0.1/a${end}`, httpSource.bindings[0]) ?? '').toMatch(message)
})
