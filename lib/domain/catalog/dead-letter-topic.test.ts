import { expect, test } from 'vitest'
import { checkDeadLetterTopic, suggestDeadLetterTopic, warnDeadLetterReaders } from './dead-letter-topic'
import { DEAD_LETTER_TOPIC } from './error-handling'

test.each([
  ['orders', 'payments.orders.dead-letters'],
  ['payments.orders', 'payments.orders.dead-letters'],
  ['orders é: $x', 'payments.orders-x.dead-letters'],
  ['x'.repeat(300), `payments.${'x'.repeat(227)}.dead-letters`],
  [' ', ''],
])('the name for %s is legal and in the prefix', (name, topic) => {
  expect(suggestDeadLetterTopic(name, ['payments.'], {}, [])).toBe(topic)
})

test('no name is suggested that this sink or another would read', () => {
  const suggest = (own: string, others: string[], prefixes = ['payments.']) =>
    suggestDeadLetterTopic('orders', prefixes, { 'topics.regex': own }, others)
  expect(suggest('payments\\.orders.*', [])).toBe('payments.dead-letters.orders')
  expect(suggest('', ['payments\\.orders.*'])).toBe('payments.dead-letters.orders')
  expect(suggest('payments\\..*', [])).toBe('')
  expect(suggest('', ['payments\\..*'], ['payments.', 'ledger.'])).toBe('ledger.orders.dead-letters')
})

test("a sink may not read its own dead letters, and is warned of a pattern that reads another's", () => {
  const writer = { topics: 'payments.a', [DEAD_LETTER_TOPIC]: 'payments.dead' }
  const reader = { 'topics.regex': 'payments\\..*' }
  const warn = (config: Record<string, string>, other: Record<string, string>) =>
    warnDeadLetterReaders(config, () => [{ name: 'other', config: other }]).map(({ key }) => key)
  expect(checkDeadLetterTopic(writer)).toEqual([])
  expect(checkDeadLetterTopic({ ...writer, ...reader })).toMatchObject([{ key: DEAD_LETTER_TOPIC }])
  expect(warn(writer, reader)).toEqual([DEAD_LETTER_TOPIC])
  expect(warn(reader, writer)).toEqual(['topics.regex'])
  expect(warn(writer, { topics: 'payments.dead' })).toEqual([])
})
