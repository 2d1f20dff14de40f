import { mkdtemp, rm } from 'node:fs/promises'
import { loadavg, tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { cliPath } from '@/e2e/support/serve-process'
import { startStack } from '@/e2e/support/stack'
import { Bench, type Benchmark } from './bench'
import { duration, hardware, line, table, type Result } from './report'
import { browser } from './rows/browser'
import { enrich } from './rows/enrich'
import { idle } from './rows/idle'
import { bulkImport } from './rows/import'
import { list } from './rows/list'
import { memory } from './rows/memory'
import { ready } from './rows/ready'
import { records } from './rows/records'
import { refill } from './rows/refill'
import { replay } from './rows/replay'
import { save } from './rows/save'
import { search } from './rows/search'
import { stalls } from './rows/stalls'
import { traffic } from './rows/traffic'
import { transactions } from './rows/transactions'
import { trial } from './rows/trial'

/** The last four share processes, which would disturb the others. */
const ROWS: Record<string, Benchmark> = {
  save,
  trial,
  refill,
  replay,
  ready,
  transactions,
  list,
  import: bulkImport,
  stalls,
  records,
  enrich,
  traffic,
  search,
  browser,
  memory,
  idle,
}

function chosenRows() {
  const only = parseArgs({ options: { only: { type: 'string' } } }).values.only?.split(',')
  const unknown = only?.find((name) => !Object.hasOwn(ROWS, name))
  if (unknown !== undefined) {
    console.error(`There is no row "${unknown}". The rows are ${Object.keys(ROWS).join(', ')}.`)
    process.exit(2)
  }
  return Object.entries(ROWS).filter(([name]) => only?.includes(name) ?? true)
}

async function runRow(name: string, row: Benchmark, shared: Bench): Promise<Result[]> {
  const bench = new Bench(shared.stack)
  try {
    return await row(bench, shared)
  } catch (error) {
    console.error(error)
    process.exitCode = 1
    return [{ work: name, patchbay: `Did not run: ${(error as Error).message.split('\n')[0]}` }]
  } finally {
    await bench.close()
  }
}

const rows = chosenRows()
cliPath()
const load = loadavg()[0]!
const dir = await mkdtemp(join(tmpdir(), 'patchbay-bench-'))
const { stack, stop } = await startStack(dir)
const shared = new Bench(stack)
const results: Result[] = []
try {
  for (const [name, row] of rows) {
    const start = performance.now()
    const own = await runRow(name, row, shared)
    console.error([`${name} took ${duration(performance.now() - start)}`, ...own.map(line)].join('\n'))
    results.push(...own)
  }
  console.log(`\n${table(results)}\n`)
  console.log(`${hardware()}. Load before the run: ${load.toFixed(1)}. It took ${duration(performance.now())}.`)
} finally {
  await shared.close()
  await stop()
  if (process.exitCode) console.error(`The logs of Kafka and Connect are in ${dir}`)
  else await rm(dir, { recursive: true, force: true })
}
process.exit()
