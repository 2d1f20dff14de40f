import type { Deployment } from '@/e2e/support/deployment'
import { call } from '@/e2e/support/http'
import { eventMessage } from '@/lib/adapters/records/history'
import { Keyring } from '@/lib/adapters/records/keyring'
import { recordMessage } from '@/lib/adapters/records/registry'
import { FORMAT, randomId, type Revision } from '@/lib/adapters/records/revision'
import { type Claim, claimKey, type Seen, seenKey } from '@/lib/adapters/records/status'
import { topicSpecs } from '@/lib/adapters/records/topics'
import { loadSettings } from '@/lib/adapters/settings/load'
import { DAY_MS } from '@/lib/base/time'
import type { Message, Store } from '@/prisma-free-state/types'
import type { Bench } from './bench'
import { type Sample, SECRET_KEY } from './configs'
import { range } from './measure'

/** For the registries that belong to no deployment. */
export const KEY = Buffer.alloc(32, 1).toString('base64')
const MESSAGES_AT_ONCE = 2000
export const CLUSTER = 'dev'
export const CONNECT_WORKER = '127.0.0.1:8083'

export function revisionOf(keyring: Keyring, { name, team, config }: Sample): Revision {
  const revision = randomId()
  const sealed = keyring.sealConfig({ cluster: CLUSTER, name }, config, new Set([SECRET_KEY]))
  return { revision, config: sealed, team, state: 'running', stateRevision: revision, author: 'engineer' }
}

export async function produce(store: Store, messages: Message[]) {
  const producer = store.producer()
  for (let from = 0; from < messages.length; from += MESSAGES_AT_ONCE)
    await producer.send(messages.slice(from, from + MESSAGES_AT_ONCE))
}

/** What a worker leaves in the status topic for a connector that it has applied and seen running. */
function statusMessages(topic: string, name: string, record: Revision, kafkaClusterId: string): Message[] {
  const { team, state, stateRevision, revision } = record
  const applied = { team, state, stateRevision, record, kafkaClusterId }
  const claim: Claim = { format: FORMAT, phase: 'applied', ...applied, ignoredKeys: [], spentOrders: [] }
  const instance = { state: 'RUNNING', worker: CONNECT_WORKER }
  const running = { health: 'running' as const, exists: true, instance, tasks: [{ id: 0, ...instance }] }
  const seen: Seen = { format: FORMAT, revision, sync: 'synced', ...running }
  return [
    { topic, key: claimKey(CLUSTER, name), value: JSON.stringify(claim) },
    { topic, key: seenKey(CLUSTER, name), value: JSON.stringify(seen) },
  ]
}

/** Writes the topics of an installation in which these connectors run, each with so many edits in its history. */
export async function fill(bench: Bench, deployment: Deployment, connectors: Sample[], edits = 0) {
  const { topics, key, settingsFile } = deployment
  const [store, keyring] = [bench.store(), new Keyring([key])]
  await store.ensureTopics(topicSpecs(loadSettings(settingsFile)))
  const { kafka_cluster_id: kafkaClusterId } = (await call('GET', bench.stack.connect)).body
  const records = connectors.map((each) => ({ name: each.name, record: revisionOf(keyring, each) }))
  await produce(
    store,
    records.flatMap(({ name, record }) => [
      recordMessage(topics.registry, { cluster: CLUSTER, keyring }, name, record),
      ...statusMessages(topics.status, name, record, kafkaClusterId),
    ]),
  )
  for (const edit of range(edits)) {
    const event = { cluster: CLUSTER, action: 'edit', actor: { id: 'engineer', name: 'engineer' } }
    const events = records.map(({ name, record }) => {
      const [before, after] = range(2).map(() => ({ ...record, revision: randomId() }))
      const message = eventMessage(topics.history, {
        ...event,
        name,
        comment: `Edit ${edit}`,
        before: before!,
        after: after!,
      })
      // Only the last hour's events are cached as they are read, and no installation has a million of those.
      return { ...message, timestamp: Date.now() - (edits - 1 - edit) * DAY_MS }
    })
    await produce(store, events)
  }
  await store.close()
}
