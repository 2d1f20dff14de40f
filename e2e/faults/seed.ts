import { cp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Deployment } from '@/e2e/support/deployment'
import { kcatClient } from '@/e2e/support/kcat'
import { leads } from '@/e2e/support/leader'
import { unique } from '@/e2e/support/names'
import { topicAdmin } from '@/e2e/support/topics'
import { metadata } from './brokers'
import { outcomeOf, startClients, type Write } from './clients'
import { inflict, type Scene } from './inflict'
import { inspect } from './inspect'
import { forks, lostWrites, oddAnswers, storedRefusals } from './judge'
import { startReplica, type RunningReplica } from './replicas'
import { startRuns } from './runs'
import type { Fault } from './schedule'
import type { FaultStack, Replica } from './stack'
import { watch } from './watch'

const NAMES = 10
const MIN_ACKNOWLEDGED = 30
/** A slow machine gets fewer writes through, so it may need the schedule more than once. */
const MAX_PLAYS = 3
/** Tombstones keep their usual retention: a reader counts on their outlasting an outage of a minute. */
const EAGER_CLEANING = { 'segment.ms': '300', 'min.cleanable.dirty.ratio': '0' }

const count = (writes: Write[], outcome: string) => writes.filter((write) => outcomeOf(write) === outcome).length

function leaderFinder(stack: FaultStack, registry: string, workers: RunningReplica[]): Scene['leaderOf'] {
  return async (target) => {
    if (target === 'worker') {
      const leading = await Promise.all(workers.map((worker) => leads(worker.process(), 300)))
      return workers[leading.indexOf(true)]
    }
    if (target !== 'broker' || stack.brokers.length === 1) return undefined
    const found = await metadata(stack.brokers, '-t', registry).catch(() => undefined)
    return stack.victims.broker.find(({ id }) => id === found?.topics[0]?.partitions[0]?.leader)
  }
}

/** One seed, on a deployment that has not been started. Gives each check with what is wrong, which is ideally nothing. */
export async function runSeed(stack: FaultStack, patchbay: Deployment, seed: number, faults: Fault[]) {
  const start = (...names: Replica[]) => Promise.all(names.map((name) => startReplica(stack, patchbay, name)))
  const [webs, workers] = await Promise.all([start('web1', 'web2'), start('worker1', 'worker2')])
  const { registry, control, status } = patchbay.topics
  const admin = topicAdmin(stack.brokers)
  for (const topic of [registry, control, status])
    await admin.setOverrides(topic, { ...(await admin.overrides(topic)), ...EAGER_CLEANING })
  const { topics } = await metadata(stack.brokers, '-m', '30', '-t', registry)
  const replicas = topics[0]!.partitions[0]!.replicas.length
  if (replicas !== stack.brokers.length) throw new Error(`${registry} has ${replicas} replica(s).`)

  const names = Array.from({ length: NAMES }, () => unique('ticks'))
  const apis = webs.map((web) => () => patchbay.api('admin', web.process()))
  const runs = await startRuns(stack, patchbay, seed, apis)
  const { writes, stop } = startClients(seed, names, apis)
  const acknowledged = async () => count(writes, 'acknowledged')
  const warmUp = await watch(acknowledged, (sum) => sum >= NAMES)

  const began = Date.now()
  const timeline: string[] = []
  const scene: Scene = {
    victims: { ...stack.victims, web: webs, worker: workers },
    leaderOf: leaderFinder(stack, registry, workers),
    note: (line) => timeline.push(`${new Date().toISOString()} ${line}`),
  }
  const kinds: string[] = []
  let amidFaults = 0
  for (let play = 0; play < MAX_PLAYS && amidFaults < MIN_ACKNOWLEDGED; play++) {
    kinds.push(...(await inflict(faults, scene)))
    amidFaults = (await acknowledged()) - warmUp
  }
  const ended = Date.now()
  const isBack = (index: number) =>
    writes.some((write) => write.web === index && write.sentAt > ended && outcomeOf(write) === 'acknowledged')
  const stuck = await watch(
    async () => webs.filter((_, index) => !isBack(index)),
    ({ length }) => length === 0,
  )
  const [, ofRuns] = await Promise.all([stop(), runs.finish()])

  const current = apis.map((api) => api())
  const sight = await watch(
    () => inspect(stack, patchbay, current, names),
    ({ disagreements, divergences }) => disagreements.length + divergences.length === 0,
  )
  const { events, compactedAway } = sight
  const landed = writes.filter((write) => events.some(({ comment }) => comment === write.id))
  const exits = await Promise.all(patchbay.processes.filter((each) => !each.isRunning()).map((each) => each.exited))

  return {
    webs,
    workers,
    kinds,
    summary:
      `${kinds.length} faults in ${Math.round((ended - began) / 1000)} s; ` +
      `${await acknowledged()} writes acknowledged (${amidFaults} amid the faults), ${count(writes, 'refused')} refused, ` +
      `${count(writes, 'unknown')} unknown (${count(landed, 'unknown')} of them stored); ` +
      `${ofRuns.amid}; ${compactedAway} records compacted away; checked ${Math.round((Date.now() - ended) / 1000)} s later`,
    checks: {
      'enough writes were acknowledged amid the faults': amidFaults >= MIN_ACKNOWLEDGED ? [] : [`only ${amidFaults}`],
      'both web processes take writes again': stuck.map(({ name }) => `${name} does not`),
      'the cleaner compacted the registry': compactedAway > 0 ? [] : ['it holds every record'],
      'every acknowledged write is in history': lostWrites(writes, events),
      'no refused write is': storedRefusals(writes, events),
      'each revision has one successor': forks(writes, events),
      'history, kcat and both web processes agree': sight.disagreements,
      'Connect equals the registry': sight.divergences,
      ...ofRuns.checks,
      'no process crashed, and no answer was out of the ordinary': [
        ...exits.filter((exit) => exit !== 'SIGKILL').map((exit) => `a process ended with ${exit}`),
        ...oddAnswers(writes),
      ],
    },
    async keepEvidence(dir: string) {
      await cp(patchbay.dir, dir, { recursive: true, filter: (file) => !file.endsWith('.yaml') })
      const keep = (file: string, lines: string[]) => writeFile(join(dir, file), `${lines.join('\n')}\n`)
      const json = (rows: unknown[]) => rows.map((row) => JSON.stringify(row))
      await keep('faults.txt', timeline)
      await keep('writes.jsonl', json(writes))
      for (const [role, topic] of Object.entries(patchbay.topics))
        await keep(`${role}.jsonl`, json(await kcatClient(stack.brokers).read(topic)))
    },
  }
}
