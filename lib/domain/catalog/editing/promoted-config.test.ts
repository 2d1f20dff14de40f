import { expect, test } from 'vitest'
import { findCard } from '@/lib/domain/catalog/catalog'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { isAddress } from '@/lib/domain/secrets/kept-secrets'
import { promotedConfig } from './promoted-config'

const source = {
  'connection.url': 'jdbc:h2://dev',
  password: '[hidden]',
  'batch.size': '50',
  user: '${file:/dev:user}',
}
const target = { ...source, 'connection.url': 'jdbc:h2://prod', 'batch.size': '10', user: '${file:/prod:user}' }
const promote = (from: Record<string, string>, to: Record<string, string>, asked = {}) =>
  promotedConfig(from, to, isAddress, asked).config

test('the target keeps its addresses, secrets and references, and takes the rest', () => {
  expect(promote(source, { ...target, token: '[hidden]', old: 'x' })).toEqual({
    ...target,
    token: '[hidden]',
    'batch.size': '50',
  })
})

test('an address that only the source has stays out of a target that exists', () => {
  expect(promote({ ...source, 'proxy.host': 'dev-proxy' }, target)).not.toHaveProperty(['proxy.host'])
})

test('a choice overrides the default, but never copies a secret over a reference', () => {
  const keep = { 'connection.url': false, 'batch.size': true, password: false }
  expect(promote(source, { ...target, password: '${file:/prod:password}' }, { keep })).toMatchObject({
    'connection.url': 'jdbc:h2://dev',
    'batch.size': '10',
    password: '${file:/prod:password}',
  })
})

test('a new target is asked about its own keys, and an empty value leaves one out', () => {
  const { config, choices } = promotedConfig(source, undefined, isAddress, { values: { user: '' } })
  expect(choices.map(({ key }) => key)).toEqual(['connection.url', 'password', 'user'])
  expect(config).toEqual({ 'connection.url': 'jdbc:h2://dev', password: '[hidden]', 'batch.size': '50' })
})

const HIDDEN = '[hidden]'
const [USER, PASSWORD] = ['authUsername', 'authPassword'].map(
  (name) => `camel.component.http.httpConfiguration.${name}`,
)
const card = findCard('http-sink')
const bound = { card, binding: card.bindings[1] }
const LOGINS = {
  none: () => ({}),
  header: () => ({ login: 'header', authorization: HIDDEN }),
  basic: (cluster) => ({ login: 'basic', authUsername: `${cluster}user`, authPassword: HIDDEN }),
}
const http = (login, cluster, more = {}) =>
  toConfig(bound, {
    ...initialValues(bound),
    topics: 't',
    url: `http://${cluster}/`,
    ...LOGINS[login](cluster),
    ...more,
  })
const plan = (from, to, asked = {}) => promotedConfig(from, to, isAddress, asked)

test.each(['none', 'header', 'basic'].flatMap((from) => ['header', 'basic'].map((to) => [from, to])))(
  'a sink whose login is %s leaves the %s login of the target whole, and brings its other changes',
  (from, to) => {
    const { config, errors } = plan(http(from, 'dev', { method: 'PUT' }), http(to, 'prod'))
    expect([config, errors]).toEqual([http(to, 'prod', { method: 'PUT' }), []])
  },
)

test.each(['none', 'header', 'basic'].flatMap((from) => ['header', 'basic'].map((to) => [from, to])).toSpliced(2, 1))(
  'a %s login replaces a %s login whole, when one of its keys is not kept',
  (from, to) => {
    const [dev, prod] = [http(from, 'dev'), http(to, 'prod')]
    const { key } = plan(dev, prod).choices.find(({ login, source }) => login && source !== HIDDEN)
    expect(promote(dev, prod, { keep: { [key]: false } })).toEqual(http(from, 'dev', { url: 'http://prod/' }))
  },
)

test("the source's user never goes with the target's stored password", () => {
  const [dev, prod, keep] = [http('basic', 'dev'), http('basic', 'prod'), { [USER]: false }]
  expect(plan(dev, prod, { keep }).errors).toMatchObject([{ key: PASSWORD }])
  expect(plan(dev, prod, { keep, values: { [PASSWORD]: HIDDEN } }).errors).toMatchObject([{ key: PASSWORD }])
  expect(plan(dev, prod, { keep, values: { [PASSWORD]: 'typed' } })).toMatchObject({
    config: { [USER]: 'devuser', [PASSWORD]: 'typed' },
    errors: [],
  })
})

test('nor with a stored secret whose name gives nothing away', () => {
  const [dev, prod] = ['dev', 'prod'].map((user) => ({ user, 'acme.pin': HIDDEN }))
  expect(plan(dev, prod, { keep: { user: false } }).errors).toMatchObject([{ key: 'acme.pin' }])
})

test('half a login cannot be kept', () => {
  const keep = { [USER]: true, [PASSWORD]: false }
  expect(plan(http('none', 'dev'), http('basic', 'prod'), { keep }).errors).toMatchObject([{ key: PASSWORD }])
})

test('a target with no login is offered the whole login of the source, as is a new one', () => {
  expect(promote(http('header', 'dev'), http('none', 'prod'))).toEqual(http('header', 'prod'))
  expect(plan(http('basic', 'dev'), undefined).choices.map(({ key }) => key)).toContain(USER)
})

test("a transform that holds the target's secret keeps its place and its predicate among the source's", () => {
  const own = {
    predicates: 'p',
    'predicates.p.type': 'HasHeaderKey',
    'transforms.seal.type': 'Seal',
    'transforms.seal.key': HIDDEN,
    'transforms.seal.predicate': 'p',
  }
  expect(promote({ transforms: 'new,a,b' }, { transforms: 'a,seal,b', ...own })).toEqual({
    transforms: 'new,a,seal,b',
    ...own,
  })
})

test('another transform under the alias of the login is refused, not dropped', () => {
  const dev = { ...http('none', 'dev'), transforms: 'authorization', 'transforms.authorization.type': 'MaskField' }
  expect(plan(dev, http('header', 'prod')).errors).toMatchObject([{ key: 'transforms' }])
})

test.each([
  [
    { 'database.user': 'dev', 'database.password': HIDDEN },
    { 'database.user': 'prod', 'database.password': '${file:/p:p}' },
  ],
  [
    { 'sf.userName': 'dev', 'sf.password': HIDDEN, 'sf.clientId': 'd', 'sf.authenticationType': 'USERNAME_PASSWORD' },
    { 'sf.refreshToken': HIDDEN, 'sf.clientId': 'p' },
  ],
  [{ 's3.accessKey': HIDDEN, 's3.secretKey': HIDDEN }, { 's3.useDefaultCredentialsProvider': 'true' }],
  [{ 'auth.type': 'NONE' }, { 'auth.type': 'BASIC', 'connection.user': 'prod', 'connection.password': HIDDEN }],
  [
    {},
    { 'value.converter.basic.auth.credentials.source': 'USER_INFO', 'value.converter.basic.auth.user.info': HIDDEN },
  ],
])('%j leaves %j as it is', (dev, prod) => {
  expect(promote({ ...dev, 'batch.size': '5' }, prod)).toEqual({ ...prod, 'batch.size': '5' })
})

test('each client has a login of its own, and a secret that is no login is still asked for', () => {
  const added = { 'value.converter.basic.auth.user.info': HIDDEN, 'ssl.truststore.password': HIDDEN }
  const prod = { user: 'prod', password: HIDDEN }
  expect(promote({ user: 'dev', password: HIDDEN, ...added }, prod)).toEqual({ ...prod, ...added })
})
