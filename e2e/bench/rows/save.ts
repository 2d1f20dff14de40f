import { setTimeout as sleep } from 'node:timers/promises'
import type { Benchmark } from '@/e2e/bench/bench'
import { idleConfig } from '@/e2e/bench/configs'
import { interleave, median, timed, until } from '@/e2e/bench/measure'
import { atMost, duration } from '@/e2e/bench/report'
import { connectClient } from '@/e2e/support/connect'

const WARM_UP = 10
const ROUNDS = 30
const POLL = { everyMs: 5, withinMs: 30_000 }
/** What one sample leaves Connect and the worker to do must not be charged to the next. */
const REST_MS = 100

/** Both clocks stop when Connect itself reports the task RUNNING. */
export const save: Benchmark = async (bench) => {
  const connect = connectClient(await bench.connect())
  const deployment = await bench.deployment(connect.url)
  await Promise.all([deployment.start({ only: 'web' }), deployment.start({ only: 'worker' })])
  const api = deployment.api('engineer')
  const shownAfter: number[] = []

  async function untilRunning(name: string, write: () => Promise<unknown>) {
    await sleep(REST_MS)
    return timed(async () => {
      await write()
      await until(`${name} to run`, async () => (await connect.taskStates(name))[0] === 'RUNNING', POLL)
    })
  }
  const samples = await interleave(WARM_UP + ROUNDS, {
    async ours(round) {
      const name = `saved-${round}`
      const ms = await untilRunning(name, async () => {
        const { status, text } = await api.put(name, { config: idleConfig(name) })
        if (status !== 201) throw new Error(`A save answered ${status}: ${text}`)
      })
      const shown = async () => (await api.get(name)).body.health === 'running'
      shownAfter.push(ms + (await timed(() => until(`${name} to show as running`, shown, POLL))))
      return ms
    },
    direct: (round) => untilRunning(`put-${round}`, () => connect.put(`put-${round}`, idleConfig(`put-${round}`))),
  })
  const [ours, direct, shown] = [samples.ours, samples.direct, shownAfter].map((all) => median(all.slice(WARM_UP)))
  return [
    { work: `Save to RUNNING, median of ${ROUNDS}`, ...atMost(1.4, ours!, direct!, 'a PUT to Connect') },
    { work: "The same, until Patchbay's API shows it running", patchbay: duration(shown!) },
  ]
}
