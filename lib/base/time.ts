/**
 * Deadlines and waiting, for the server and the CLI. For a plain wait use `setTimeout` of `node:timers/promises`, and
 * for a deadline that rejects use `pTimeout(work, { milliseconds, message })`.
 */
import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import pTimeout from 'p-timeout'

export const HOUR_MS = 3_600_000
export const DAY_MS = 24 * HOUR_MS

export const iso = (ms: number): string => new Date(ms).toISOString()

/** Waits for `ms`, or until `signal` aborts. It never rejects. */
export const pause = (ms: number, signal?: AbortSignal): Promise<void> =>
  sleep(ms, undefined, { signal }).catch(() => undefined)

/** Settles as `work` does, or resolves to undefined after `ms`. The work itself goes on. */
export const within = <Value>(work: Promise<Value>, ms: number): Promise<Value | undefined> =>
  pTimeout(work, { milliseconds: Math.max(ms, 1), message: false })

/** Runs `work` now, and again `ms` after each run has ended, until `signal` aborts or `work` throws. */
export async function repeat(work: () => unknown, ms: number, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await work()
    await pause(ms, signal)
  }
}

/** Callers who ask while `work` runs share its answer. */
export function oneAtATime<Value>(work: () => Promise<Value>): () => Promise<Value> {
  let running: Promise<Value> | undefined
  return () => (running ??= work().finally(() => (running = undefined)))
}

/** A request takes several turns of the event loop, and waits for long work in each. */
const TURN_MS = { least: 4, most: 40 }
let turnEnds = 0
let lastInLine = Promise.resolve()

async function nextTurn(): Promise<void> {
  const left = performance.now()
  await setImmediate()
  // It gets as long as the others took, or a replay would starve it.
  const now = performance.now()
  turnEnds = now + Math.min(Math.max(now - left, TURN_MS.least), TURN_MS.most)
}

/**
 * Long work awaits this between its steps. Once the process has been busy for a few milliseconds, it lets timers and
 * other callers' requests run first. The clock is read for each in line after the step before, so many loops hold
 * others up no longer than one.
 */
export const shareTurn = (): Promise<void> =>
  (lastInLine = lastInLine.then(() => (performance.now() > turnEnds ? nextTurn() : undefined)))

export async function mapInTurns<Item, Result>(items: Iterable<Item>, map: (item: Item) => Result): Promise<Result[]> {
  const results: Result[] = []
  for (const item of items) {
    await shareTurn()
    results.push(map(item))
  }
  return results
}
