import { join } from 'node:path'
import { pino } from 'pino'
import { createDeployment } from '@/e2e/support/deployment'
import { unique } from '@/e2e/support/names'
import { freePort } from '@/e2e/support/ports'
import { type Stack, startConnect } from '@/e2e/support/stack'
import { answersOk } from '@/lib/entry/demo/child'
import { openStore } from '@/prisma-free-state'
import { until } from './measure'
import type { Result } from './report'

export const storeOptions = (brokers: string[]) => ({ brokers, clientId: 'bench', log: pino({ level: 'silent' }) })

/** Starts what a row needs on the stack, and ends all of it on `close`. Topics go with the stack. */
export class Bench {
  private readonly endings: (() => Promise<unknown>)[] = []

  constructor(readonly stack: Stack) {}

  atClose(end: () => Promise<unknown>) {
    this.endings.push(end)
  }

  async close() {
    for (const end of this.endings.splice(0).reverse()) await end()
  }

  store() {
    const store = openStore(storeOptions(this.stack.brokers))
    this.atClose(() => store.close())
    return store
  }

  /** A new, empty Connect cluster, as soon as it is healthy. It is killed at the end, which is quicker than emptying it. */
  async connect(port?: number) {
    const groupId = unique('connect')
    const worker = await startConnect(this.stack, {
      dir: join(this.stack.dir, groupId),
      groupId,
      port: port ?? (await freePort()),
      // Connect's default, where the tests have a second.
      properties: { 'offset.flush.interval.ms': 60_000 },
    })
    this.atClose(() => worker.stop(0))
    await until('Connect', () => answersOk(`${worker.url}/health`).catch(() => false), { everyMs: 50 })
    return worker.url
  }

  /** An installation with no process yet. */
  async deployment(connectUrl: string) {
    const deployment = await createDeployment(this.stack, (settings) => (settings.clusters.dev.url = connectUrl))
    this.atClose(() => deployment.discard())
    return deployment
  }
}

/** `shared` lasts for the whole run, and `bench` for this row. */
export type Benchmark = (bench: Bench, shared: Bench) => Promise<Result[]>
