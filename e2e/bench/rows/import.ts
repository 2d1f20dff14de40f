import type { Benchmark } from '@/e2e/bench/bench'
import { idleConfig } from '@/e2e/bench/configs'
import { importAll } from '@/e2e/bench/import-all'
import { range, timed } from '@/e2e/bench/measure'
import { fasterBy } from '@/e2e/bench/report'

const SIZE = 1000

const names = (label: string, length: number) => range(length).map((index) => `${label}-${index}`)

/** Connect validates every config on both sides. No worker runs, so nothing starts. */
export const bulkImport: Benchmark = async (bench) => {
  const deployment = await bench.deployment(bench.stack.connect)
  await deployment.start({ only: 'web' })
  const api = deployment.api('engineer')

  async function singly(all: string[]) {
    for (const name of all) {
      const { status, text } = await api.put(name, { config: idleConfig(name) })
      if (status !== 201) throw new Error(`A save answered ${status}: ${text}`)
    }
  }
  const together = (all: string[]) =>
    importAll(
      api,
      all.map((name) => ({ name, config: idleConfig(name) })),
    )

  await together(names('warm-batch', 200))
  await singly(names('warm-single', 50))
  const before = await timed(() => singly(names('before', SIZE / 2)))
  const ours = await timed(() => together(names('imported', SIZE)))
  const after = await timed(() => singly(names('after', SIZE / 2)))
  return [{ work: 'Import of 1,000 connectors', ...fasterBy(4, ours, before + after, '1,000 single saves') }]
}
