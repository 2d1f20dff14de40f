import type { Benchmark } from '@/e2e/bench/bench'
import { idleConfig } from '@/e2e/bench/configs'
import { importAll } from '@/e2e/bench/import-all'
import { download, interleave, median, range, timed, until } from '@/e2e/bench/measure'
import { fasterBy } from '@/e2e/bench/report'

const SIZE = 500
const WARM_UP = 100
const ROUNDS = 100

/** The connectors are real and stopped, so that the machine has no tasks to run meanwhile. */
export const list: Benchmark = async (bench) => {
  const connect = await bench.connect()
  const deployment = await bench.deployment(connect)
  await Promise.all([deployment.start({ only: 'web' }), deployment.start({ only: 'worker' })])
  const api = deployment.api('engineer')
  const names = range(SIZE).map((index) => `listed-${index}`)
  const connectors = names.map((name) => ({ name, config: idleConfig(name), state: 'stopped' }))
  await importAll(api, connectors)
  const stopped = async () => (await api.list({ sync: 'synced', health: 'stopped', limit: '1' })).body.total === SIZE
  await until('every connector to be there', stopped)

  const samples = await interleave(WARM_UP + ROUNDS, {
    ours: () => timed(() => download(`${deployment.url}/api/v1/clusters/dev/connectors`, deployment.tokens.engineer)),
    direct: () => timed(() => download(`${connect}/connectors?expand=info&expand=status`)),
  })
  const [ours, direct] = [samples.ours, samples.direct].map((all) => median(all.slice(WARM_UP)))
  const work = `A page of the list, ${SIZE} real connectors, median of ${ROUNDS}`
  return [{ work, ...fasterBy(5, ours!, direct!, "Connect's expanded list") }]
}
