import { randomBytes } from 'node:crypto'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import type { Benchmark } from '@/e2e/bench/bench'
import { range } from '@/e2e/bench/measure'
import { EventLog } from '@/lib/services/history/event-log'

const EVENTS = 100_000
const NAMES = 2000

const random = (bytes: number) => randomBytes(bytes).toString('hex')

function liveBytes() {
  setFlagsFromString('--expose-gc')
  const collect = runInNewContext('gc')
  collect()
  collect()
  const { heapUsed, external } = process.memoryUsage()
  return heapUsed + external
}

/** What the events alone take, fed straight into the log in this process. */
export const history: Benchmark = async () => {
  const configs = range(NAMES).map(() =>
    Object.fromEntries(range(20).map((i) => [`camel.source.endpoint.option${i}`, `value-${random(4)}`])),
  )
  function record(index: number) {
    const revision = random(10)
    const config = { ...configs[index % NAMES], password: `patchbay:sealed:1:0a0b0c0d:${random(32)}` }
    return { revision, config, team: 't', state: 'running', stateRevision: revision, author: 'e' }
  }
  const log = new EventLog(86_400_000)
  const start = liveBytes()
  for (let offset = 0; offset < EVENTS; offset++) {
    const event = {
      ...{ format: 1, id: random(10), at: Date.now(), cluster: 'dev', name: `connector-${offset % NAMES}` },
      ...{ action: 'edit', actor: null, comment: `Change ${offset}`, before: record(offset), after: record(offset) },
    }
    log.record({ offset, value: Buffer.from(JSON.stringify(event)) })
  }
  const megabytes = (liveBytes() - start) / 1e6
  if (log.newestFirst().length !== EVENTS) throw new Error('The log did not keep every event.')
  const target = { text: 'under 150 MB', met: megabytes < 150 }
  return [
    {
      work: 'History alone, 100,000 events with two 1 KB records each',
      patchbay: `${megabytes.toFixed(0)} MB`,
      target,
    },
  ]
}
