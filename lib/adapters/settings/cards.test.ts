import { expect, test } from 'vitest'
import { cardsSchema } from './cards'

const card = {
  title: 'Audit',
  class: 'com.acme.AcmeSink',
  fixed: { url: 'https://audit' },
  fields: [{ key: 'topics' }],
}
const faults = (cards) => cardsSchema.safeParse(cards).error?.issues.map(({ path }) => path.join('.')) ?? []

test.each([
  [{ class: 'AcmeSink' }, 'class'],
  [{ fixed: {} }, 'fixed'],
  [{ fixed: { version: 1.0 } }, 'fixed.version'],
  [{ fixed: { name: 'x' } }, 'fixed.name'],
  [{ fixed: { 'db.password': 'hunter2' } }, 'fixed.db.password'],
  [{ fixed: { url: 'https://ada:hunter2@audit' } }, 'fixed.url'],
  [{ fixed: { 'camel.kamelet.slack-sink.webhookUrl': 'https://x' } }, 'fixed.camel.kamelet.slack-sink.webhookUrl'],
  [{ fields: [{ key: 'api.token', initial: 'hunter2' }] }, 'fields.0.initial'],
  [{ fields: [{ key: 'api.token', choices: ['${env:A}', 'hunter2'] }] }, 'fields.0.choices.1'],
  [{ fields: [{ key: 'url' }] }, 'fields.0.key'],
  [{ fields: [{ key: 'a' }, { key: 'a' }] }, 'fields.1.key'],
  [{ fields: [{ key: 'a', pattern: '(' }] }, 'fields.0.pattern'],
  [{ fields: [{ key: 'a', pattern: '(?!x).*' }] }, 'fields.0.pattern'],
  [{ fields: [{ key: 'a', choices: ['x', 'y'], initial: 'z' }] }, 'fields.0.initial'],
])('a card with %j is refused at %s', (change, path) => {
  expect(faults({ audit: { ...card, ...change } })).toEqual([`audit.${path}`])
})

test("a reference may be fixed, and a built-in card's id may be taken", () => {
  expect(faults({ audit: { ...card, fixed: { 'db.password': '${file:/secrets/db:password}', on: true } } })).toEqual([])
  expect(faults({ 'mongodb-sink': card })).toEqual([])
})
