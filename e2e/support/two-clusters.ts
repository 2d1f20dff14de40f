import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type Connect, connectClient } from './connect'
import { createDeployment, type Deployment } from './deployment'
import { test as base, unique } from './fixtures'
import { startConnect } from './stack'
import { topicAdmin } from './topics'

/** Adds `staged`: a deployment whose `dev` is the stack's Connect, and whose `prod`, with review, is a second one. */
export const test = base.extend<{ staged: { patchbay: Deployment; prod: Connect } }>({
  staged: [
    async ({ stack }, use) => {
      const [groupId, dir] = [unique('connect-prod'), await mkdtemp(join(tmpdir(), 'patchbay-connect-'))]
      const worker = await startConnect(stack, { dir, groupId })
      const patchbay = await createDeployment(stack, (s) => (s.clusters.prod = { url: worker.url, review: true }))
      try {
        await worker.ready()
        await patchbay.start()
        await use({ patchbay, prod: connectClient(worker.url) })
      } finally {
        // Its connectors go with its topics.
        await worker.stop(1000)
        await patchbay.cleanUp()
        await topicAdmin(stack.brokers).delete(...['configs', 'offsets', 'status'].map((each) => `${groupId}-${each}`))
        await rm(dir, { recursive: true, force: true })
      }
    },
    { timeout: 180_000 },
  ],
})
