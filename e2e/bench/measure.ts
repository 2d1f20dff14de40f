import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { request } from 'undici'

/** Linux reports a process's CPU time in hundredths of a second. */
const TICK_MS = 10

export const range = (length: number) => Array.from({ length }, (_, index) => index)

export const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]!

export const median = (values: number[]) => percentile(values, 0.5)

export const sum = (values: number[]) => values.reduce((total, each) => total + each, 0)

/** In milliseconds. */
export async function timed(work: () => Promise<unknown>) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Runs each side once a round, and reverses their order every round, so that a drift of the machine hits all alike. */
export async function interleave<Side extends string, Sample>(
  rounds: number,
  sides: Record<Side, (round: number) => Promise<Sample>>,
) {
  const names = Object.keys(sides) as Side[]
  const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]])) as Record<Side, Sample[]>
  for (const round of range(rounds)) {
    for (const name of round % 2 ? names.toReversed() : names) samples[name].push(await sides[name](round))
  }
  return samples
}

export async function until(what: string, check: () => Promise<boolean>, { everyMs = 250, withinMs = 90_000 } = {}) {
  const deadline = performance.now() + withinMs
  while (!(await check())) {
    if (performance.now() > deadline) throw new Error(`Waited ${withinMs / 1000} s for ${what}.`)
    await sleep(everyMs)
  }
}

/** Reads a whole answer and parses none of it: the clients share the machine with what they measure. */
export async function download(url: string, token?: string) {
  const { statusCode, body } = await request(url, { headers: token ? { authorization: `Bearer ${token}` } : {} })
  let bytes = 0
  for await (const chunk of body) bytes += (chunk as Buffer).length
  if (statusCode !== 200) throw new Error(`GET ${url} answered ${statusCode}.`)
  return bytes
}

/** User and system time of all its threads, in milliseconds. */
export function cpuTime(pid: number) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ')
  return (Number(fields[11]) + Number(fields[12])) * TICK_MS
}

/** The most resident memory that it has ever held, in megabytes. */
export function peakMemory(pid: number) {
  return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) * 1024) / 1e6
}
