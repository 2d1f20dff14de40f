import { expect, test } from 'vitest'
import { specOf } from './spec'

const options = { input: 'logs', table: 'users', on: 'user.id', as: 'profile', output: 'out' }
const kafka = { topicPrefix: 'patchbay', transactions: true }

test('names the group and the dead-letter topic, and splits paths', () => {
  expect(specOf({ ...options, on: 'tags.user\\.id', fields: 'name, home.city' }, kafka, [])).toMatchObject({
    group: 'patchbay.enrich.logs.out',
    deadLetter: 'out.dead-letter',
    on: ['tags', 'user.id'],
    fields: [['name'], ['home', 'city']],
  })
})

test.each([
  [{ output: 'logs' }, '--output and --input are both logs'],
  [{ output: 'users' }, '--output and --table are both users'],
  [{ deadLetter: 'out' }, '--dead-letter and --output are both out'],
  [{ output: 'patchbay.status' }, "Patchbay's own topics"],
  [{ deadLetter: 'patchbay.prod.connectors' }, "Patchbay's own topics"],
  [{ output: 'legacy-registry' }, "Patchbay's own topics"],
  [{ input: 'a b' }, 'is no topic name'],
  [{ on: 'user..id' }, '--on has an empty name'],
  [{ fields: 'name,' }, '--fields has an empty name'],
  [{ as: 'user' }, 'no log could be enriched'],
  [{ as: '' }, '--as needs'],
  [{ group: 'patchbay.workers' }, '--group cannot be'],
])('refuses %j', (change, message) => {
  expect(() => specOf({ ...options, ...change }, kafka, ['legacy-registry'])).toThrow(message)
})

test('refuses a Kafka without transactions', () => {
  expect(() => specOf(options, { ...kafka, transactions: false }, [])).toThrow('needs transactions')
})
