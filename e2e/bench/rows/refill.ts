import pLimit from 'p-limit'
import { Bench, type Benchmark } from '@/e2e/bench/bench'
import { idleConfig } from '@/e2e/bench/configs'
import { range, timed, until } from '@/e2e/bench/measure'
import { fill } from '@/e2e/bench/records'
import { atMost, duration } from '@/e2e/bench/report'
import { connectClient } from '@/e2e/support/connect'
import { call, type Json } from '@/e2e/support/http'
import { freePort } from '@/e2e/support/ports'

const CONNECTORS = range(200).map((index) => {
  const name = `refill-${index}`
  return { name, team: 'payments', config: idleConfig(name) }
})
const PARALLEL = 8

const allRunning = (url: string) =>
  until('every task to run', async () => {
    const statuses = Object.values<Json>((await call('GET', `${url}/connectors?expand=status`)).body)
    return statuses.filter((each) => each?.status?.tasks[0]?.state === 'RUNNING').length === CONNECTORS.length
  })

/** The worker is up when the empty Connect arrives, so the time includes its noticing. */
async function byWorker(bench: Bench) {
  const port = await freePort()
  const deployment = await bench.deployment(`http://127.0.0.1:${port}`)
  await fill(bench, deployment, CONNECTORS)
  await deployment.start({ only: 'worker' })
  const url = await bench.connect(port)
  return timed(() => allRunning(url))
}

const byScript = (atOnce: number) => async (bench: Bench) => {
  const connect = connectClient(await bench.connect())
  const limit = pLimit(atOnce)
  return timed(async () => {
    await Promise.all(CONNECTORS.map(({ name, config }) => limit(() => connect.put(name, config))))
    await allRunning(connect.url)
  })
}

/** Each side gets a Connect that has just started. */
export const refill: Benchmark = async ({ stack }) => {
  const trial = (side: (bench: Bench) => Promise<number>) => {
    const own = new Bench(stack)
    return side(own).finally(() => own.close())
  }
  const [parallel, ours, serial] = [await trial(byScript(PARALLEL)), await trial(byWorker), await trial(byScript(1))]
  const baseline =
    parallel < serial
      ? `${PARALLEL} PUTs at once (serial: ${duration(serial)})`
      : `serial PUTs (${PARALLEL} at once: ${duration(parallel)})`
  const work = `Refill an empty Connect with ${CONNECTORS.length} connectors`
  return [{ work, ...atMost(1.15, ours, Math.min(parallel, serial), baseline) }]
}
