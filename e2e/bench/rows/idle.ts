import { setTimeout as sleep } from 'node:timers/promises'
import type { Benchmark } from '@/e2e/bench/bench'
import { fleets } from '@/e2e/bench/fleet'
import { cpuTime, timed } from '@/e2e/bench/measure'
import { count } from '@/e2e/bench/report'

/** Twice the longest pause, so it holds two reads of 10,000 configs and two samples of their lag. */
const WINDOW_MS = 62_000
/** For about this long after a start or a burst of requests, V8 collects what they left and shrinks its heap. */
const SETTLE_MS = 40_000

export const idle: Benchmark = async (_bench, shared) => {
  const processes = Object.values(await fleets(shared)).flatMap(({ size, web, worker }) => [
    { work: `Idle web process, ${count(size)} connectors`, pid: web.pid! },
    { work: `Idle worker, ${count(size)} connectors`, pid: worker.pid! },
  ])
  await sleep(SETTLE_MS)
  const before = processes.map(({ pid }) => cpuTime(pid))
  const elapsed = await timed(() => sleep(WINDOW_MS))
  return processes.map(({ work, pid }, index) => {
    const percent = (100 * (cpuTime(pid) - before[index]!)) / elapsed
    return { work, patchbay: `${percent.toFixed(1)}% of a core`, target: { text: 'under 2%', met: percent < 2 } }
  })
}
