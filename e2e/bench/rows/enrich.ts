import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import type { Bench, Benchmark } from '@/e2e/bench/bench'
import { interleave, median, peakMemory, range, timed, until } from '@/e2e/bench/measure'
import { count, duration, times } from '@/e2e/bench/report'
import { type Pipeline, startEnricher } from '@/e2e/support/enricher'
import { unique } from '@/e2e/support/names'
import { topicAdmin } from '@/e2e/support/topics'

const USERS = 1_000_000
const LOGS = 250_000
const VALUE_BYTES = 300
const PARTITIONS = 4
const ROUNDS = 3
const LINES_AT_ONCE = 1000

function padded(fields: object) {
  const json = JSON.stringify({ ...fields, note: '' })
  return `${json.slice(0, -2).padEnd(VALUE_BYTES - 2, 'x')}"}`
}

function user(n: number) {
  const address = { city: 'Oslo', zip: n % 9999 }
  return `${n}|${padded({ id: n, name: `User ${n}`, email: `user${n}@example.com`, plan: 'team', address })}\n`
}

/** The ids are numbers, which cost more than strings, and are scattered over the whole table. */
function log(n: number) {
  const request = { method: 'GET', path: `/orders/${n}`, status: 200, ms: n % 500 }
  return `request-${n}|${padded({ at: 1_700_000_000_000 + n, level: 'info', request, user: { id: (n * 7919) % USERS } })}\n`
}

async function fill(brokers: string[], topic: string, records: number, line: (n: number) => string) {
  function* chunks() {
    for (let from = 0; from < records; from += LINES_AT_ONCE)
      yield range(LINES_AT_ONCE)
        .map((n) => line(from + n))
        .join('')
  }
  const args = ['-b', brokers.join(), '-P', '-t', topic, '-K', '|', '-X', 'batch.size=100000']
  const kcat = spawn('kcat', args, { stdio: ['pipe', 'ignore', 'inherit'] })
  Readable.from(chunks()).pipe(kcat.stdin)
  const [code] = await once(kcat, 'close')
  if (code !== 0) throw new Error(`kcat did not fill ${topic}.`)
}

async function runEnricher(bench: Bench, pipeline: Pipeline) {
  const enricher = await startEnricher(join(bench.stack.dir, pipeline.output), bench.stack.brokers, pipeline)
  bench.atClose(() => enricher.stop(0))
  const replayMs = await timed(enricher.ready)
  await until('the logs', async () => (await enricher.metric('records_total')) >= LOGS, { everyMs: 100 })
  const replayed = enricher
    .logs()
    .split('\n')
    .find((line) => line.includes('The table is replayed'))!
  const ms = Date.now() - Date.parse(JSON.parse(replayed).time)
  const [enriched, megabytes] = [await enricher.metric('enriched_total'), peakMemory(enricher.pid!)]
  await enricher.stop()
  if (enriched !== LOGS) throw new Error(`${enriched} of ${LOGS} logs were enriched.`)
  return { ms, replayMs, megabytes }
}

async function runCopier(brokers: string[], { input, output }: Pipeline) {
  const copier = fileURLToPath(new URL('../copier.ts', import.meta.url))
  const args = ['--import', 'tsx', copier, brokers.join(), input, output, String(LOGS)]
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: 90_000 })
  return { ms: Number(stdout), replayMs: 0, megabytes: 0 }
}

export const enrich: Benchmark = async (bench) => {
  const { brokers } = bench.stack
  const [topics, name] = [topicAdmin(brokers), unique('bench-enrich')]
  const [input, table] = [`${name}.logs`, `${name}.users`]
  bench.atClose(async () => topics.delete(...(await topics.list()).filter((topic) => topic.startsWith(name))))
  await Promise.all([
    topics.create(input, {}, PARTITIONS),
    topics.create(table, { 'cleanup.policy': 'compact' }, PARTITIONS),
  ])
  await Promise.all([fill(brokers, table, USERS, user), fill(brokers, input, LOGS, log)])

  async function pipeline(side: string, round: number) {
    const output = `${name}.${side}${round}`
    await topics.create(output, {}, PARTITIONS)
    return { input, table, output }
  }
  const { ours, theirs } = await interleave(ROUNDS, {
    ours: async (round) => runEnricher(bench, await pipeline('enriched', round)),
    theirs: async (round) => runCopier(brokers, await pipeline('copy', round)),
  })
  const rate = (runs: typeof ours) => Math.round((LOGS * 1000) / median(runs.map(({ ms }) => ms)))
  const peak = Math.max(...ours.map(({ megabytes }) => megabytes))
  return [
    {
      work: `Enrichment from 1,000,000 users of 300 bytes, median of ${ROUNDS}`,
      patchbay: `${count(rate(ours))} logs/s`,
      baseline: `${count(rate(theirs))} logs/s, a kafkajs copy`,
      ratio: times(rate(ours) / rate(theirs)),
      target: { text: 'at least 0.5 times', met: rate(ours) >= rate(theirs) / 2 },
    },
    {
      work: 'Enrichment, peak memory',
      patchbay: `${peak.toFixed(0)} MB`,
      target: { text: 'under 1 GB', met: peak < 1000 },
    },
    {
      work: 'Enrichment, start to the end of the replay',
      patchbay: duration(median(ours.map(({ replayMs }) => replayMs))),
    },
  ]
}
