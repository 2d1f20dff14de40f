import type { Browser } from '@playwright/test'
import { startReceiver } from '@/lib/entry/demo/receiver'
import { connectClient } from './connect'
import { createDeployment, type Deployment, type DeployOptions } from './deployment'
import { startFaultProxy } from './fault-proxy'
import { groupDeployments, test } from './fixtures'
import { readStack } from './stack'
import { startKafkaProxy } from './tcp-proxy'

/**
 * Makes the tests of a file run in order, each from where the last one ended. It gives fixtures that last until the
 * file's last test, for `test.beforeAll` to start. Playwright's own fixtures last for one test or for a whole worker.
 */
export function serialGroup() {
  const cleanUps: (() => unknown)[] = []
  const stack = () => readStack(process.env.PATCHBAY_E2E_STACK!)

  /** Runs the clean-up after the last test. The newest runs first. */
  const defer = (cleanUp: () => unknown) => void cleanUps.unshift(cleanUp)

  function closedAtEnd<T extends { close(): Promise<void> }>(resource: T) {
    defer(() => resource.close())
    return resource
  }

  test.describe.configure({ mode: 'serial' })
  test.afterAll(async () => {
    groupDeployments.clear()
    for (const cleanUp of cleanUps.splice(0)) await cleanUp()
  })

  return {
    defer,
    async deploy({ settings, start = true }: DeployOptions = {}) {
      const deployment = await createDeployment(stack(), settings)
      groupDeployments.add(deployment)
      defer(deployment.cleanUp)
      if (start) await deployment.start()
      return deployment
    },
    /** Keeps the connectors of the shared `patchbay` from one test to the next. */
    keepConnectors(shared: Deployment) {
      groupDeployments.add(shared)
      defer(shared.deleteConnectors)
      return shared
    },
    /** Unlike the fixture `connect`, it does not delete after each test what that test has put. */
    connect() {
      const connect = connectClient(stack().connect)
      defer(connect.cleanUp)
      return connect
    },
    connectProxy: async () => closedAtEnd(await startFaultProxy(stack().connect)),
    kafkaProxy: async () => closedAtEnd(await startKafkaProxy(stack())),
    receiver: async () => closedAtEnd(await startReceiver()),
    /** A page with cookies of its own. */
    newPage: async (browser: Browser) => closedAtEnd(await browser.newContext()).newPage(),
  }
}

export type SerialGroup = ReturnType<typeof serialGroup>
