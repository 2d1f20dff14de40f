import { cp, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { configFromCard, save } from '@/e2e/cards/from-card'
import { type Connect, connectClient } from '@/e2e/support/connect'
import { createDeployment, type DeployOptions } from '@/e2e/support/deployment'
import { test as base, expect, unique } from '@/e2e/support/fixtures'
import { startConnect } from '@/e2e/support/stack'
import type { Values } from '@/lib/domain/catalog/card'
import type { Account } from '@/lib/entry/demo/accounts'
import { type BinaryRecords, binaryRecords } from './binary-records'
import { buildCamelPlugin, type CamelPlugin } from './camel-plugin'
import { runningConnector } from './running-connector'

export { BINARY, TEXT } from './binary-records'
export { camel, type CamelPlugin } from './camel-plugin'
export { expect, unique }

export interface WorkerSetup {
  plugins: CamelPlugin[]
  /** Folders of other plugins. */
  folders?: string[]
  /** After the stack's own, so they win. */
  jvmFlags?: string[]
  env?: Record<string, string>
  settings?: DeployOptions['settings']
}

export interface StartOptions {
  account?: Account
  /** A binding's id, in place of the one that the catalog prefers. */
  binding?: string
  /** Keys to lay over the card's config. Null removes one. */
  config?: Record<string, string | null>
}

export type Started = ReturnType<typeof runningConnector> & { topic: string; config: Values }

interface WorkerFixtures {
  workerSetup: WorkerSetup
  /** `log` is the path of its log. */
  kameletWorker: Connect & { log: string }
  records: BinaryRecords
}

interface TestFixtures {
  /** Saves a connector from a card, with a new, empty topic unless `entries` names `topics`. */
  start: (cardId: string, entries: Values, options?: StartOptions) => Promise<Started>
  /** Saves any config. */
  startConfig: (config: Values, account?: Account) => Promise<Started>
}

/** Here `patchbay` and `connect` are on a Connect cluster of their own, with the plugins that `workerSetup` names. */
export const test = base.extend<TestFixtures, WorkerFixtures>({
  workerSetup: [{ plugins: [] }, { scope: 'worker', option: true }],
  records: [({ stack }, use) => use(binaryRecords(stack.brokers)), { scope: 'worker' }],

  kameletWorker: [
    async ({ stack, topics, workerSetup: { plugins: wanted, folders = [], jvmFlags, env } }, use, { project }) => {
      const plugins = [...folders]
      for (const plugin of wanted) plugins.push(await buildCamelPlugin(plugin, stack.jars.kafka))
      const [groupId, dir] = [unique('connect-kamelets'), await mkdtemp(join(tmpdir(), 'patchbay-connect-'))]
      const worker = await startConnect(stack, { dir, groupId, plugins, jvmFlags, env })
      try {
        await worker.ready()
        await use({ ...connectClient(worker.url), log: worker.log })
      } finally {
        await worker.stop(1000)
        await cp(worker.log, join(project.outputDir, `${groupId}.log`))
        await topics.delete(...['configs', 'offsets', 'status'].map((each) => `${groupId}-${each}`))
        await rm(dir, { recursive: true, force: true })
      }
    },
    { scope: 'worker', timeout: 600_000 },
  ],

  patchbay: [
    async ({ stack, kameletWorker, workerSetup }, use) => {
      const deployment = await createDeployment({ ...stack, connect: kameletWorker.url }, workerSetup.settings)
      try {
        await deployment.start()
        await use(deployment)
      } finally {
        await deployment.cleanUp()
      }
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  async connect({ kameletWorker }, use) {
    const connect = connectClient(kameletWorker.url)
    await use(connect)
    await connect.cleanUp()
  },

  async startConfig({ patchbay, connect }, use) {
    const names: string[] = []
    await use(async (config, account) => {
      const name = unique('camel')
      await save(patchbay, name, config, account)
      names.push(name)
      return { ...runningConnector(patchbay, connect, name), topic: (config.topics ?? config['kafka.topic'])!, config }
    })
    await Promise.all(names.map((name) => patchbay.api('admin').delete(name)))
    await expect.poll(async () => (await connect.names()).filter((name) => names.includes(name))).toEqual([])
  },

  async start({ startConfig, connect, topics }, use) {
    await use(async (cardId, entries, { account, binding, config: changes } = {}) => {
      const topic = entries.topics ?? `payments.${unique(cardId)}`
      if (!entries.topics) await topics.create(topic)
      const config = {
        ...(await configFromCard(connect.url, cardId, { ...entries, topics: topic }, binding)),
        ...changes,
      }
      const kept = Object.entries(config).filter((entry): entry is [string, string] => entry[1] !== null)
      return startConfig(Object.fromEntries(kept), account)
    })
  },
})
