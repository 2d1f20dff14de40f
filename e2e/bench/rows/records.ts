import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { Benchmark } from '@/e2e/bench/bench'
import { download, interleave, median, timed } from '@/e2e/bench/measure'
import { atMost, count } from '@/e2e/bench/report'
import { quietSinkConfig } from '@/e2e/support/configs'
import { kcatClient } from '@/e2e/support/kcat'
import { unique } from '@/e2e/support/names'
import { topicAdmin } from '@/e2e/support/topics'

const RECORDS = 10_000_000
const LATEST = 50
const WARM_UP = 5
const ROUNDS = 30

/** `kcat` stops at its count, so it waits for no empty fetch. Its time includes its start, and ours the HTTP call. */
export async function compareLatest(bench: Parameters<Benchmark>[0], records: number) {
  const { brokers, connect } = bench.stack
  const [name, kcat] = [unique('latest'), kcatClient(brokers)]
  const topic = `payments.${name}`
  await topicAdmin(brokers).create(topic)
  const fill = `seq ${records} | sed 's/.*/{"id":&,"status":"paid"}/' | kcat -b "$0" -P -t "$1" -z lz4`
  await promisify(execFile)('sh', ['-c', fill, brokers.join(), topic])

  const deployment = await bench.deployment(connect)
  await deployment.start({ only: 'web' })
  const api = deployment.api('engineer')
  await api.put(name, { config: quietSinkConfig({ topics: topic }) })
  const path = `${api.path(name)}/records?limit=${LATEST}`
  const direct = () => kcat.run(['-C', '-t', topic, '-o', `-${LATEST}`, '-c', `${LATEST}`, '-q'])
  const values = (await api.request('GET', path)).body.items.map(({ value }: { value: string }) => `${value}\n`)
  if (values.length !== LATEST || values.reverse().join('') !== (await direct())) throw new Error('The records differ.')

  const samples = await interleave(WARM_UP + ROUNDS, {
    ours: () => timed(() => download(deployment.url + path, deployment.tokens.engineer)),
    direct: () => timed(direct),
  })
  const [ours, theirs] = [samples.ours, samples.direct].map((all) => median(all.slice(WARM_UP)))
  const work = `The latest ${LATEST} records of ${count(records)}, median of ${ROUNDS}`
  return [{ work, ...atMost(2, ours!, theirs!, '`kcat`') }]
}

export const records: Benchmark = (bench) => compareLatest(bench, RECORDS)
