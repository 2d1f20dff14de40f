import { expect, test } from 'vitest'
import { offsetRows, rangeErrors } from './ranges'

const at = (partition: number, offset: string | null, topic = 't') => ({
  partition: `{"kafka_partition":${partition},"kafka_topic":"${topic}"}`,
  offset: offset && `{"kafka_offset":${offset}}`,
})
const range = (partition: number, start: number | null = 2, end: number | null = 4) => ({
  topic: 't',
  partition,
  start,
  end,
})

test.each([
  [at(0, '2'), undefined],
  [at(0, '4'), undefined],
  [at(0, null), undefined],
  [at(7, null), undefined],
  [at(0, '40', 'undescribed'), undefined],
  [at(0, '1'), '1 is before the start of the partition. Give 2 to 4.'],
  [at(0, '0'), '0 is before the start of the partition. Give 2 to 4.'],
  [at(0, '5'), '5 is past the end of the partition. Give 2 to 4.'],
  [at(0, '9223372036854775807'), '9223372036854775807 is past the end of the partition. Give 2 to 4.'],
  [at(7, '3'), 'The topic has no such partition.'],
])('in a partition from 2 to 4, %j gives %s', (change, message) => {
  expect(rangeErrors([change], [range(0)]).map((error) => error.message)).toEqual(message ? [message] : [])
})

test('a partition without a leader cannot be judged', () => {
  expect(rangeErrors([at(0, '3')], [range(0, null, null)])).toBeUndefined()
})

test('a partition with no commit has a row, in its place', () => {
  const view = { kind: 'sink', offsets: [{ id: 'x', ...at(2, '3') }], ranges: [range(10), range(2), range(1)] }
  expect(offsetRows(view).map(({ range, offset }) => [range.partition, offset])).toEqual([
    [1, null],
    [2, '{"kafka_offset":3}'],
    [10, null],
  ])
})
