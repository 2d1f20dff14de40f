import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { build } from 'esbuild'
import { unique } from '@/e2e/support/names'
import { Keyring } from '@/lib/adapters/records/keyring'
import { recordMessage } from '@/lib/adapters/records/registry'
import type { Bench } from './bench'
import { typicalConnector } from './configs'
import { interleave, median, range, timed } from './measure'
import { CLUSTER, KEY, revisionOf } from './records'
import { atMost, duration, times, type Result } from './report'

export const NAMES = 10_000
const ROUNDS = 7
const TIMEOUT_MS = 30_000

/** A new registry topic, and a function that gives one new record for each name. */
export async function newRegistry(bench: Bench) {
  const [store, topic] = [bench.store(), unique('registry')]
  await store.ensureTopics([{ name: topic, holds: 'state' }])
  const keyring = new Keyring([KEY])
  const connectors = range(NAMES).map(typicalConnector)
  const revisions = () =>
    connectors.map((each) => recordMessage(topic, { cluster: CLUSTER, keyring }, each.name, revisionOf(keyring, each)))
  return { store, topic, revisions }
}

/** It stops at the last record, and so waits for no empty fetch. It fails by its timeout if records are missing. */
export async function readWithKcat(brokers: string[], topic: string, records: number) {
  const args = ['-C', '-b', brokers.join(), '-t', topic, '-o', 'beginning', '-q', '-c', String(records)]
  const kcat = spawn('kcat', [...args, '-X', 'fetch.wait.max.ms=10'], {
    stdio: 'ignore',
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  })
  const [code] = await once(kcat, 'exit')
  if (code !== 0) throw new Error(`kcat did not read ${records} records.`)
}

async function bundleReplayer(dir: string) {
  const outfile = join(dir, 'replayer.cjs')
  await build({
    entryPoints: [new URL('replayer.ts', import.meta.url).pathname],
    outfile,
    bundle: true,
    platform: 'node',
    // Its main entry is a UMD wrapper, which a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  })
  return outfile
}

export async function compareReplay(
  { stack }: Bench,
  topic: string,
  { work, records, limit }: { work: string; records: number; limit: number },
): Promise<Result[]> {
  const replayer = await bundleReplayer(stack.dir)
  const { ours, kcat } = await interleave(ROUNDS, {
    async ours() {
      const args = [replayer, stack.brokers.join(), topic, String(NAMES), CLUSTER, KEY]
      return JSON.parse((await promisify(execFile)(process.execPath, args, { timeout: TIMEOUT_MS })).stdout) as number[]
    },
    kcat: async () => [await timed(() => readWithKcat(stack.brokers, topic, records))],
  })
  const [cold, warm, theirs] = [ours.map(([ms]) => ms!), ours.map(([, ms]) => ms!), kcat.flat()].map(median)
  return [
    { work, ...atMost(limit, cold!, theirs!, '`kcat`') },
    { work: 'The same again in that process', patchbay: duration(warm!), ratio: times(warm! / theirs!) },
  ]
}
