import { setTimeout as sleep } from 'node:timers/promises'
import type { Deployment } from '@/e2e/support/deployment'
import { leads } from '@/e2e/support/leader'
import type { RunningReplica } from './replicas'

const GIVE_UP_MS = 60_000

async function leaderAmong(workers: RunningReplica[]) {
  for (const deadline = Date.now() + GIVE_UP_MS; Date.now() < deadline; await sleep(50)) {
    for (const worker of workers) if (await leads(worker.process())) return worker
  }
  throw new Error(`None of ${workers.map(({ name }) => name).join(', ')} took the lead.`)
}

async function timed(work: () => Promise<unknown>) {
  const start = performance.now()
  await work()
  return `${((performance.now() - start) / 1000).toFixed(2)} s`
}

/** Times a calm system's takeovers and exits. They are printed and never judged, since they depend on the machine. */
export async function measure(patchbay: Deployment, web: RunningReplica, workers: RunningReplica[]) {
  const first = await leaderAmong(workers)
  const second = workers.find((worker) => worker !== first)!
  const afterKill = await timed(() => Promise.all([first.kill(), leaderAmong([second])]))

  await first.restart()
  // Nothing shows that a standby has joined the group, which takes it one of the leader's heartbeats.
  await sleep(1500)
  const [workerExit, afterStop] = await Promise.all([
    timed(() => second.process().stop()),
    timed(() => leaderAmong([first])),
  ])

  const headers = { authorization: `Bearer ${patchbay.tokens.admin}` }
  const stream = await fetch(`${web.process().url}/api/v1/events`, { headers })
  const webExit = await timed(() => Promise.all([web.process().stop(), stream.text()]))
  return [
    `takeover after a kill: ${afterKill} (target: 10 s)`,
    `takeover after a clean stop: ${afterStop} (target: at once)`,
    `exit on SIGTERM: leader ${workerExit}, web with an open stream ${webExit} (target: 5 s)`,
  ]
}
