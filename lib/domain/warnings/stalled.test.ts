import { expect, test } from 'vitest'
import { DEFAULT_ALLOWANCE } from '@/lib/domain/connector/warning'
import { MINUTE, offsetsAt, SINK, timeline } from './test-support'

/** Each partition as `[committed, end]`. */
const lag = (minute, ...partitions) => ({
  consumed: {
    at: minute * MINUTE,
    partitions: partitions.map(([committed, end], partition) => ({ topic: 't', partition, committed, start: 0, end })),
  },
})

/** A sink whose every question about a backlog gets this answer. */
function sinkWith(content, config = {}, facts = {}) {
  const sink = timeline({ ...SINK, ...config }, facts)
  const at = (minute, change = {}) => {
    const kinds = sink.at(minute, change)
    const { backlog } = sink.state.questions
    return backlog ? at(minute, { backlog: { ...backlog, content } }) : kinds
  }
  return { sink, at }
}

test('a sink with lag whose offsets stand still is stalled, until it commits', () => {
  const { at } = sinkWith('records')
  expect([at(0, lag(0, [5, 6])), at(9), at(10), at(11, lag(11, [6, 9]))]).toEqual(['', '', 'stalled', ''])
})

test('a sink that always has lag, and commits once a minute, costs no question', () => {
  const sink = timeline(SINK)
  for (let minute = 0; minute < 30; minute++)
    expect([sink.at(minute, lag(minute, [minute, minute + 500])), sink.state.questions]).toEqual(['', {}])
})

test('an idle sink gets the whole time for its next record', () => {
  const { at } = sinkWith('records')
  expect([at(0, lag(0, [5, 5])), at(100, lag(100, [5, 6])), at(109), at(110)]).toEqual(['', '', '', 'stalled'])
})

test('one partition that hangs is noticed while another goes on', () => {
  const { at } = sinkWith('records')
  expect([at(0, lag(0, [1, 9], [5, 9])), at(10, lag(10, [8, 9], [5, 9]))]).toEqual(['', 'stalled'])
})

test('a lag of markers and aborted records is read once, and a record behind it gets the whole time', () => {
  const { sink, at } = sinkWith('none')
  expect([at(0, lag(0, [5, 500])), at(10)]).toEqual(['', ''])
  expect([sink.at(50, { backlog: undefined }), sink.state.questions]).toEqual(['', {}])
  expect([sink.at(60, lag(60, [5, 502])), sink.at(69), sink.state.questions]).toEqual(['', '', {}])
  sink.at(70)
  expect(sink.state.questions.backlog).toEqual({ topic: 't', partition: 0, from: 5, to: 502 })
})

test.each([
  ['a few markers', {}, 8, 8, ''],
  ['more than markers', {}, 50, 50, 'stalled'],
  ['what may be one aborted transaction', { 'consumer.override.isolation.level': 'read_committed' }, 50, 50, ''],
  ['a lag that grows', { 'consumer.override.isolation.level': 'read_committed' }, 50, 90, 'stalled'],
])('where records cannot be read, offsets decide on %s', (_, config, end, later, kinds) => {
  const { at } = sinkWith('unreadable', config)
  expect([at(0, lag(0, [5, end])), at(10, lag(10, [5, later]))]).toEqual(['', kinds])
})

test.each([
  ['is paused', {}, { health: 'paused' }],
  ['is stopped', {}, { health: 'stopped' }],
  ['has failed', {}, { health: 'failed' }],
  ['is starting', {}, { health: 'starting' }],
  ['may be silent', {}, { allowance: { ...DEFAULT_ALLOWANCE, mayBeSilent: true } }],
  ['is allowed a day', {}, { allowance: { ...DEFAULT_ALLOWANCE, limitSeconds: 86_400 } }],
  ['rotates its files hourly', { 'rotate.schedule.interval.ms': '3600000' }, {}],
  ['is still filling a file', { 'flush.size': '1000' }, {}],
])('a sink is not stalled if it %s', (_, config, facts) => {
  const { at } = sinkWith('records', config, facts)
  expect([at(0, lag(0, [5, 100])), at(120)]).toEqual(['', ''])
})

test('a sink with more than a full file to write is stalled', () => {
  const { at } = sinkWith('records', { 'flush.size': '1000' })
  expect([at(0, lag(0, [5, 2000])), at(10)]).toEqual(['', 'stalled'])
})

test('a sink that was just resumed gets the whole time', () => {
  const { at } = sinkWith('records')
  at(0, lag(0, [5, 100]))
  at(5, { health: 'paused' })
  expect([at(60, { health: 'running' }), at(69), at(70)]).toEqual(['', '', 'stalled'])
})

test('a sink that has never committed is stalled only if Connect confirms that, and it starts at the beginning', () => {
  const after = (offsets, config = {}) => {
    const { at } = sinkWith('records', config)
    at(0, lag(0, [null, 100]))
    return at(10, offsets)
  }
  expect(after(offsetsAt(10))).toBe('stalled')
  expect(after({})).toBe('')
  expect(after(offsetsAt(10, { kafka_offset: 100 }))).toBe('')
  expect(after(offsetsAt(10), { 'consumer.override.auto.offset.reset': 'latest' })).toBe('')
})

test('a stall outlasts a change of leader and unknown offsets, and ends with a commit made meanwhile', () => {
  const { sink, at } = sinkWith('records')
  at(0, lag(0, [5, 100]))
  at(10)
  sink.changeLeader()
  const unknown = [{ consumed: undefined }, lag(11), lag(11, [5, null]), lag(11, [null, 100]), lag(11, [5, 120])]
  for (const facts of unknown) expect(sink.at(11, { backlog: undefined, ...facts })).toBe('stalled')
  sink.changeLeader()
  expect(at(12, lag(12, [50, 120]))).toBe('')
})
