import { describe, expect, test } from 'vitest'
import { DEFAULT_ALLOWANCE } from '@/lib/domain/connector/warning'
import { MINUTE, offsetsAt, reported, SINK, SOURCE, timeline } from './test-support'

const allow = (allowance) => ({ allowance: { ...DEFAULT_ALLOWANCE, ...allowance } })
const letters = (count) => ({ deadLetters: { count, summary: `${count} are open.` } })
const ends = (position, minute) => ({ written: { at: minute * MINUTE, position, filled: [] } })

describe('dead letters', () => {
  test.each(['running', 'failed', 'paused', 'stopped', 'unknown'])('count while the sink is %s', (health) => {
    expect(timeline(SINK, { health }).at(0, letters(1))).toBe('dead-letters')
  })

  test('keep their start as they grow, outlast an unknown count, and end at none', () => {
    const sink = timeline(SINK)
    expect([sink.at(0, letters(0)), sink.at(1, letters(1))]).toEqual(['', 'dead-letters'])
    sink.at(2, letters(5))
    sink.at(3, { deadLetters: undefined })
    expect(sink.state.warnings).toMatchObject([{ count: 5, since: MINUTE }])
    expect(sink.at(4, letters(0))).toBe('')
  })

  test('count even for a sink that may be silent', () => {
    expect(timeline(SINK, allow({ mayBeSilent: true })).at(0, letters(1))).toBe('dead-letters')
  })
})

describe('a source that has never written', () => {
  const idle = (more = {}) => timeline(SOURCE, { ...reported([]), ...offsetsAt(0), ...more })

  test('is told after its grace, until it writes', () => {
    const source = idle()
    expect([0, 14, 15].map((minute) => source.at(minute))).toEqual(['', '', 'never-written'])
    expect(source.at(16, reported(['payments.a'], 16))).toBe('')
  })

  test('is asked about again before it is told', () => {
    const source = timeline(SOURCE, reported([]))
    source.at(0)
    expect([source.at(15, reported([], 14)), source.state.questions]).toEqual(['', { topics: true }])
    expect([source.at(15, reported([], 15)), source.state.questions]).toEqual(['', { offsets: true }])
    expect(source.at(15, offsetsAt(15))).toBe('never-written')
  })

  test.each([
    ['may be silent', allow({ mayBeSilent: true })],
    ['may be quiet for longer', allow({ limitSeconds: 86_400 })],
    ['is unmanaged', { allowance: undefined }],
    ['is paused', { health: 'paused' }],
    ['is stopped', { health: 'stopped' }],
    ['has failed', { health: 'failed' }],
    ['is starting', { health: 'starting' }],
    ['has no tasks', { tasks: 0 }],
    ['runs with topic tracking off', reported(undefined)],
    ['has offsets, and so a list of topics that was reset', offsetsAt(0, { position: 1 })],
  ])('is not told if it %s', (_, facts) => {
    const source = idle(facts)
    expect([source.at(0), source.at(60)]).toEqual(['', ''])
  })

  test('gets its grace again after a pause', () => {
    const source = idle()
    source.at(0)
    expect([source.at(20), source.at(21, { health: 'paused' })]).toEqual(['never-written', ''])
    expect([source.at(90, { health: 'running' }), source.at(104), source.at(105)]).toEqual(['', '', 'never-written'])
  })

  test('keeps its warning through an outage of Connect and a change of leader', () => {
    const source = idle()
    source.at(0)
    source.at(15)
    source.at(16, { health: 'unknown' })
    source.changeLeader()
    source.at(17, { health: 'running', offsets: undefined })
    expect(source.state.warnings).toMatchObject([{ kind: 'never-written', since: 15 * MINUTE }])
  })

  test('is not one whose list of topics was reset, even for the next leader', () => {
    const source = idle(reported(['payments.a']))
    source.at(0)
    source.changeLeader()
    expect([source.at(1, reported([])), source.at(60)]).toEqual(['', ''])
  })
})

describe('a quiet source', () => {
  const hourly = (more = {}) =>
    timeline(SOURCE, { ...reported(['payments.a']), ...ends(5, 0), ...allow({ limitSeconds: 3600 }), ...more })

  test('has no limit by default', () => {
    const source = hourly(allow({}))
    expect([source.at(0), source.at(100_000)]).toEqual(['', ''])
  })

  test('is told once the limit has passed since its last record, until the next', () => {
    const source = hourly()
    const steps = [
      source.at(0),
      source.at(50, ends(6, 50)),
      source.at(109),
      source.at(110),
      source.at(111, ends(7, 111)),
    ]
    expect(steps).toEqual(['', '', '', 'quiet', ''])
  })

  test('is judged neither on an old sample, nor on an old list of topics', () => {
    const source = hourly()
    source.at(0)
    expect(source.at(61, ends(5, 59))).toBe('')
    expect([source.at(62, reported(['payments.a'], 59)), source.state.questions]).toEqual(['', { topics: true }])
  })

  test('neither gains nor loses the warning while its offsets are unknown', () => {
    const source = hourly()
    source.at(0)
    expect([source.at(70, ends(null, 70)), source.at(71, ends(5, 71)), source.at(72, ends(null, 72))]).toEqual([
      '',
      'quiet',
      'quiet',
    ])
  })

  test('does not count the time for which it was paused', () => {
    const source = hourly()
    source.at(0)
    source.at(30, { health: 'paused' })
    expect([source.at(500, { health: 'running' }), source.at(559), source.at(560)]).toEqual(['', '', 'quiet'])
  })

  test('keeps its clock over a change of leader, and loses the warning to a longer limit', () => {
    const source = hourly()
    source.at(0)
    source.at(30)
    source.changeLeader()
    expect([source.at(60), source.at(61, allow({ limitSeconds: 7200 }))]).toEqual(['quiet', ''])
  })
})

test('several warnings are listed with the gravest first', () => {
  const source = timeline(SOURCE, { ...reported(['growth.a']), ...ends(5, 0), ...allow({ limitSeconds: 60 }) })
  expect([source.at(0), source.at(1)]).toEqual(['outside-topics', 'outside-topics,quiet'])
})
