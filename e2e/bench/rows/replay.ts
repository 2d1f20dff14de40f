import type { Benchmark } from '@/e2e/bench/bench'
import { compareReplay, NAMES, newRegistry } from '@/e2e/bench/cold-replay'
import { produce } from '@/e2e/bench/records'

const RECORDS = 100_000

export const replay: Benchmark = async (bench) => {
  const { store, topic, revisions } = await newRegistry(bench)
  for (let written = 0; written < RECORDS; written += NAMES) await produce(store, revisions())
  const work = 'Cold replay of 100,000 records for 10,000 names, median of 7'
  return compareReplay(bench, topic, { work, records: RECORDS, limit: 4 })
}
