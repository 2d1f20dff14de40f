import { expect, test as base, type TestInfo } from '@playwright/test'
import { type PubSub, startPubSub } from '@/lib/entry/demo/pubsub'
import { type Receiver, startReceiver } from '@/lib/entry/demo/receiver'
import { type Salesforce, startSalesforce } from '@/lib/entry/demo/salesforce'
import { compact } from './compaction'
import { type Connect, connectClient } from './connect'
import { createDeployment, type Deployment, type DeployOptions } from './deployment'
import { type FaultProxy, startFaultProxy } from './fault-proxy'
import { type Kcat, kcatClient } from './kcat'
import { unique } from './names'
import { readStack, type Stack } from './stack'
import { type KafkaProxy, startKafkaProxy } from './tcp-proxy'
import { topicAdmin, type Topics } from './topics'

export { expect } from '@playwright/test'
export { timerConfig } from './configs'
export { unique }

interface WorkerFixtures {
  stack: Stack
  unique: typeof unique
  kcat: Kcat
  topics: Topics
  compact: (topic: string) => Promise<void>
  patchbay: Deployment
}

interface TestFixtures {
  deploy: (options?: DeployOptions) => Promise<Deployment>
  connect: Connect
  connectProxy: FaultProxy
  kafkaProxy: KafkaProxy
  receiver: Receiver
  salesforce: Salesforce
  pubsub: PubSub
  afterTest: void
}

/** This worker's `patchbay`, once a test has asked for it. */
let sharedDeployment: Deployment | undefined

/** The deployments of the serial group that is running. */
export const groupDeployments = new Set<Deployment>()

async function attachLogs(deployment: Deployment, info: TestInfo) {
  if (info.status === info.expectedStatus) return
  for (const { log } of deployment.processes) await info.attach('serve.log', { path: log })
}

async function useUntilClosed<T extends { close(): Promise<void> }>(server: T, use: (server: T) => Promise<void>) {
  await use(server)
  await server.close()
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  stack: [({}, use) => use(readStack(process.env.PATCHBAY_E2E_STACK!)), { scope: 'worker' }],
  unique: [({}, use) => use(unique), { scope: 'worker' }],
  kcat: [({ stack }, use) => use(kcatClient(stack.brokers)), { scope: 'worker' }],
  topics: [({ stack }, use) => use(topicAdmin(stack.brokers)), { scope: 'worker' }],
  compact: [({ stack }, use) => use((topic) => compact(stack.brokers, topic)), { scope: 'worker' }],

  patchbay: [
    async ({ stack }, use) => {
      const deployment = await createDeployment(stack)
      try {
        await deployment.start()
        sharedDeployment = deployment
        await use(deployment)
      } finally {
        sharedDeployment = undefined
        await deployment.cleanUp()
      }
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  afterTest: [
    async ({}, use, info) => {
      await use()
      for (const deployment of groupDeployments) await attachLogs(deployment, info)
      if (!sharedDeployment || groupDeployments.has(sharedDeployment)) return
      await attachLogs(sharedDeployment, info)
      // A connector that is left would run, and be listed by every deployment, until the suite ends.
      await sharedDeployment.deleteConnectors()
    },
    { auto: true },
  ],

  async deploy({ stack }, use, info) {
    const own: Deployment[] = []
    await use(async ({ settings, start = true } = {}) => {
      const deployment = await createDeployment(stack, settings)
      own.push(deployment)
      if (start) await deployment.start()
      return deployment
    })
    for (const deployment of own) {
      await attachLogs(deployment, info)
      await deployment.cleanUp()
    }
  },

  async connect({ stack }, use) {
    const connect = connectClient(stack.connect)
    await use(connect)
    await connect.cleanUp()
  },

  connectProxy: async ({ stack }, use) => useUntilClosed(await startFaultProxy(stack.connect), use),
  kafkaProxy: async ({ stack }, use) => useUntilClosed(await startKafkaProxy(stack), use),
  receiver: async ({}, use) => useUntilClosed(await startReceiver(), use),
  salesforce: async ({}, use) => useUntilClosed(await startSalesforce(), use),

  async pubsub({ stack }, use) {
    // Test runs that share a stack take turns on its one proxy port.
    let pubsub!: PubSub
    await expect(async () => void (pubsub = await startPubSub(stack.pubsub))).toPass({ timeout: 120_000 })
    await useUntilClosed(pubsub, use)
  },
})
