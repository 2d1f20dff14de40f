import { expect, test } from 'vitest'
import { presetsSchema } from './presets'

const preset = { title: 'Sandbox', cards: ['salesforce-source', 'pubsub-sink', 'http-sink'], values: {} }
const faults = (change) =>
  presetsSchema.safeParse([{ ...preset, ...change }]).error?.issues.map(({ path }) => path.slice(1).join('.')) ?? []

test.each([
  [{ cards: [] }, 'cards'],
  [{ cards: ['salesfarce-source'] }, 'cards.0'],
  [{ values: { loginURL: 'https://sandbox' } }, 'values.loginURL'],
  [{ values: { clientSecret: 'hunter2' } }, 'values.clientSecret'],
  [{ values: { key: '{"type":"service_account"}' } }, 'values.key'],
  [{ values: { url: 'https://ada:hunter2@audit' } }, 'values.url'],
  [{ link: { text: 'Open', url: 'javascript:alert(1)' } }, 'link.url'],
])('a preset with %j is refused at %s', (change, path) => {
  expect(faults(change)).toEqual([path])
})

test('a preset may hold plain values, and references for secrets', () => {
  expect(faults({ values: { loginUrl: 'https://sandbox', clientSecret: '${file:/secrets/sf:secret}' } })).toEqual([])
})
