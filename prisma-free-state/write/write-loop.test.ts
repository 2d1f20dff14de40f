import { expect, onTestFinished, test, vi } from 'vitest'
import { commitOneByOne, commitTogether } from './commit'
import { WriteLoop } from './write-loop'

const kafkaError = (type) => Object.assign(new Error(type), { type })
const startsBatch = ({ topic }, index, all) => all.findIndex((each) => each.topic === topic) === index
const lose = () => Promise.reject(new Error('connection lost'))

/** A stand-in for Kafka, with one log for all topics and one transactional id. A fault replaces the next such request. */
class MemoryBroker {
  log = []
  epoch = 0
  requests = []
  faults = { send: [], commit: [] }

  get committed() {
    return this.log
      .filter(({ state }) => state === 'committed')
      .map(({ topic, key, value }) => `${topic}/${key}=${value}`)
  }

  decide(state) {
    for (const record of this.log) if (record.state === 'open') record.state = state
  }

  producer(transactional) {
    let [epoch, closed] = [undefined, false]
    const request = async (kind, work) => {
      const pass = async () => {
        if (closed) throw new Error('closed')
        if (epoch !== this.epoch) throw kafkaError('INVALID_PRODUCER_EPOCH')
        this.requests.push(kind)
        return work()
      }
      return (this.faults[kind]?.shift() ?? pass)(pass)
    }
    const append = (message) => {
      const offset = this.log.push({ ...message, state: transactional ? 'open' : 'committed' }) - 1
      return { topic: message.topic, partition: 0, offset }
    }
    return {
      start: async () => void (epoch ??= (this.decide('aborted'), ++this.epoch)),
      send: (messages) => request('send', () => messages.map(append).filter(startsBatch)),
      end: (outcome) => request(outcome, () => this.decide(outcome === 'commit' ? 'committed' : 'aborted')),
      close: () => void (closed = true),
    }
  }

  /** It reads only when it is asked to, and stops at an open transaction. */
  table(topic) {
    let [position, listener] = [0, undefined]
    const rows = new Map()
    const readTo = async (end) => {
      for (; this.log[position] && this.log[position].state !== 'open'; position++) {
        const { key, value, state } = this.log[position]
        if (state === 'aborted' || this.log[position].topic !== topic) continue
        rows.set(key, value)
        const bytes = Buffer.from([2 * value.length, ...Buffer.from(value), 0])
        listener([{ partition: 0, offset: position, key, bytes, start: 0 }])
      }
      if (position < end) throw new Error('An open transaction blocks the topic')
    }
    return {
      topic,
      rows,
      readToEnd: () => readTo(this.log.length),
      readTo: (offsets) => readTo(offsets.get(0) ?? 0),
      tap: (each) => ((listener = each), () => {}),
      mayHaveMissed: () => false,
    }
  }
}

/** One process, with a compare-and-set that also writes an event. */
function replica(broker, commit = commitTogether) {
  const table = broker.table('state')
  const newProducer = () => broker.producer(commit === commitTogether)
  const loop = new WriteLoop({ newProducer, guards: [table], commit, log: { debug() {}, warn() {} } })
  onTestFinished(() => loop.stop())
  const swap = (key, from, value) =>
    loop.write({
      locks: [key],
      check: () => void (table.rows.get(key) === from || expect.unreachable('stale')),
      messages: ['state', 'events'].map((topic) => ({ topic, key, value })),
    })
  return { swap, table, loop }
}

test('a write is answered once its table has read it back', async () => {
  const { swap, table } = replica(new MemoryBroker())
  await swap('a', undefined, '1')
  expect(table.rows.get('a')).toBe('1')
})

test('writes that wait together share a transaction, unless they share a lock', async () => {
  const broker = new MemoryBroker()
  const { swap } = replica(broker)
  const writes = [swap('a', undefined, '1'), swap('b', undefined, '1'), swap('c', 'wrong', '1'), swap('a', '1', '2')]
  const results = await Promise.allSettled(writes)
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'fulfilled'])
  expect([broker.requests, broker.epoch]).toEqual([['send', 'commit', 'send', 'commit'], 1])
})

test('a commit whose answer is lost counts once, though a rival has overwritten it since', async () => {
  const broker = new MemoryBroker()
  broker.faults.commit.push((pass) =>
    pass()
      .then(() => replica(broker).swap('a', '1', '2'))
      .then(lose),
  )
  await replica(broker).swap('a', undefined, '1')
  expect(broker.committed).toEqual(['state/a=1', 'events/a=1', 'state/a=2', 'events/a=2'])
})

test.each([
  ['never arrives', () => lose],
  ['is confirmed and then aborted', (broker) => async () => broker.decide('aborted')],
])('a commit that %s is made again', async (_, fault) => {
  const broker = new MemoryBroker()
  broker.faults.commit.push(fault(broker))
  await replica(broker).swap('a', undefined, '1')
  expect([broker.committed, broker.log.length]).toEqual([['state/a=1', 'events/a=1'], 4])
})

test('a commit that may have been compacted away is unknown, and is not made again', async () => {
  const broker = new MemoryBroker()
  const { swap, table } = replica(broker)
  table.mayHaveMissed = () => true
  broker.faults.commit.push(lose)
  await expect(swap('a', undefined, '1')).rejects.toMatchObject({ code: 'unavailable' })
  expect(broker.requests).toEqual(['send'])
})

test('a writer that was fenced while it idled takes the fence back', async () => {
  const broker = new MemoryBroker()
  const [first, second] = [replica(broker), replica(broker)]
  await first.swap('a', undefined, '1')
  await second.swap('a', '1', '2')
  await first.swap('a', '2', '3')
  expect([first.table.rows.get('a'), broker.epoch]).toEqual(['3', 3])
})

test.each(['send', 'commit'])(
  'a writer that a rival overtakes before its %s loses, even to the same bytes',
  async (at) => {
    const broker = new MemoryBroker()
    broker.faults[at].push((pass) => replica(broker).swap('a', undefined, '1').then(pass))
    await expect(replica(broker).swap('a', undefined, '1')).rejects.toThrow('stale')
    expect(broker.committed).toEqual(['state/a=1', 'events/a=1'])
  },
)

test('a record that lands between the check and the write, without a fence, makes the write lose', async () => {
  const broker = new MemoryBroker()
  broker.faults.send.push(
    (pass) => (broker.log.push({ topic: 'state', key: 'a', value: 'x', state: 'committed' }), pass()),
  )
  await expect(replica(broker).swap('a', undefined, '1')).rejects.toThrow('stale')
  expect(broker.committed).toEqual(['state/a=x'])
})

test('a write that misses its deadline is rejected, and its late commit is never sent', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const broker = new MemoryBroker()
  const held = new Promise((hold) => broker.faults.commit.push((pass) => new Promise(() => hold(pass))))
  const rejected = expect(replica(broker).swap('a', undefined, '1')).rejects.toMatchObject({ code: 'unavailable' })
  const pass = await held
  vi.advanceTimersByTime(11_000)
  await rejected
  await expect(pass()).rejects.toThrow('closed')
  expect(broker.committed).toEqual([])
})

test('a writer that is stopped between two tries sends nothing more', async () => {
  const broker = new MemoryBroker()
  const { swap, loop } = replica(broker)
  broker.faults.send.push(() => loop.stop().then(lose))
  await expect(swap('a', undefined, '1')).rejects.toThrow('stopped')
  await replica(broker).swap('b', undefined, '1')
  expect(broker.committed).toEqual(['state/b=1', 'events/b=1'])
})

test('without transactions, a write whose first answer is lost goes on with its second message', async () => {
  const broker = new MemoryBroker()
  broker.faults.send.push((pass) => pass().then(lose))
  await replica(broker, commitOneByOne).swap('a', undefined, '1')
  expect([broker.committed, broker.requests]).toEqual([
    ['state/a=1', 'events/a=1'],
    ['send', 'send'],
  ])
})
