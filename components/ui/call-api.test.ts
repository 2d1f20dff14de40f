import { expect, test } from 'vitest'
import { isRefusal } from './call-api'

test.each([
  [409, 'It is being deleted.', true],
  [503, 'Kafka Connect on dev did not finish validating this config. Nothing was saved.', true],
  [503, 'Kafka Connect cannot be reached. Nothing was restarted.', true],
  [503, 'Kafka did not say where the partitions start and end, so nothing was changed.', true],
  [503, 'Kafka Connect is busy. The restart may or may not happen.', false],
  [0, 'The server does not answer.', false],
])('%i "%s" says that the write did not happen: %s', (status, detail, refused) => {
  expect(isRefusal({ status, detail, errors: [] })).toBe(refused)
})
