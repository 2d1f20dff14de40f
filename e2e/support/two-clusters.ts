import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { connectClient } from './connect'
import type { SerialGroup } from './group'
import { unique } from './names'
import { type Stack, startConnect } from './stack'
import { topicAdmin } from './topics'

/** A deployment whose `dev` is the stack's Connect, and whose `prod`, with review, is a second real one. */
export async function deployOnTwoClusters(group: SerialGroup, stack: Stack) {
  const [groupId, dir] = [unique('connect-prod'), await mkdtemp(join(tmpdir(), 'patchbay-connect-'))]
  const worker = await startConnect(stack, { dir, groupId })
  group.defer(async () => {
    // Its connectors go with its topics.
    await worker.stop(1000)
    await topicAdmin(stack.brokers).delete(...['configs', 'offsets', 'status'].map((each) => `${groupId}-${each}`))
    await rm(dir, { recursive: true, force: true })
  })
  await worker.ready()
  const patchbay = await group.deploy({ settings: (s) => (s.clusters.prod = { url: worker.url, review: true }) })
  return { patchbay, prod: connectClient(worker.url) }
}
