import { setTimeout as sleep } from 'node:timers/promises'

/** Waits longer after each failure, with jitter so that rivals fall out of step. An abort ends the wait quietly. */
export async function backOff(failures: number, signal: AbortSignal): Promise<void> {
  const ceiling = Math.min(10 * 1.6 ** failures, 1000)
  await sleep(ceiling * (0.25 + 0.75 * Math.random()), undefined, { signal }).catch(() => {})
}
