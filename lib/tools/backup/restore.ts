import type { Logger } from 'pino'
import { Keyring } from '@/lib/adapters/records/keyring'
import { FORMAT } from '@/lib/adapters/records/revision'
import { signedMark } from '@/lib/adapters/records/sign-registries'
import type { KeyedRecord } from '@/lib/adapters/records/signature'
import { splitKey } from '@/lib/adapters/records/status'
import { topicNames, topicSpecs } from '@/lib/adapters/records/topics'
import type { Settings } from '@/lib/adapters/settings/schema'
import type { Message, TableFactory, TopicAdmin, WriterFactory } from '@/prisma-free-state/types'
import { toRecord } from './entries'
import { BackupError, type BackupRecord } from './format'
import { OutsideWrites } from './outside-writes'
import { requirePlainFile } from './paths'
import { readBackup, type Summary } from './read-file'
import { planRestore, withOffset, type RecordToRestore, type RestorePlan } from './restore-plan'
import { MARK_KEY, RestoreTopics } from './target'
import { warningsFor } from './warnings'
import { workerActions, type WorkerAction } from './worker-actions'

/** Each send has a deadline of its own, so none may be long. */
const SEND_BYTES = 2 * 1024 * 1024

export const HOW_TO_GO_ON = 'What was written is safe. Run the same command again to go on.'

export interface RestoreHooks {
  log: Logger
  /** Called last before the first write. It throws to call the restore off. */
  confirm(warnings: string[], effects: WorkerAction[], resuming: boolean): Promise<void>
}

export type Restored = Summary & RestorePlan & { events: number }

const markOf = (sha256: string): string => JSON.stringify({ format: FORMAT, sha256 })

function rolesOf(settings: Settings, { head }: Summary): Map<string, BackupRecord['topic']> {
  const topics = topicNames(settings)
  const roles = new Map<string, BackupRecord['topic']>()
  for (const role of ['status', 'control', 'history'] as const) roles.set(topics[role], role)
  for (const { name } of head.clusters) {
    const topic = topics.registry(name)
    const owner = Object.keys(settings.clusters).find((other) => other !== name && topics.registry(other) === topic)
    if (owner)
      throw new BackupError('not-empty', `The backup's cluster ${name} would go to ${topic}, the registry of ${owner}.`)
    roles.set(topic, 'registry')
  }
  return roles
}

/** Resolves to whether the topics hold an unfinished restore of this very file. */
async function requireRoom(target: RestoreTopics, { sha256 }: Summary): Promise<boolean> {
  await target.refresh()
  if (target.mark?.toString() === markOf(sha256)) return true
  const occupied = target.occupied()
  if (occupied.length === 0) return false
  const cause = target.mark ? 'These topics hold an unfinished restore of another file' : 'These topics are not empty'
  const cure = 'Nothing was written. Restore under another kafka.topicPrefix, or delete them first.'
  throw new BackupError('not-empty', `${cause}: ${occupied.sort().join(', ')}. ${cure}`)
}

/** Writes nothing, not even a topic, until the whole file and the target have been checked. */
export async function restore(
  store: TableFactory & WriterFactory & TopicAdmin,
  settings: Settings,
  file: string,
  hooks: RestoreHooks,
): Promise<Restored> {
  requirePlainFile(file)
  const keyring = new Keyring(settings.keys)
  const outside = new OutsideWrites(keyring)
  const entries: BackupRecord[] = []
  let events = 0
  const summary = await readBackup(file, (entry) => {
    outside.learnFrom(entry)
    if (entry.topic === 'history') events++
    else entries.push(entry)
  })
  const plan = planRestore(summary.head, entries, keyring)
  const roles = rolesOf(settings, summary)
  const target = new RestoreTopics(store, roles)
  try {
    const resuming = await requireRoom(target, summary)
    const effects = await workerActions(plan.names, settings, keyring, hooks.log)
    await hooks.confirm(warningsFor(summary.head, plan, settings), effects, resuming)
    const registries = [...roles].flatMap(([name, role]) => (role === 'registry' ? [name] : []))
    await store.ensureTopics([
      ...registries.map((name) => ({ name, holds: 'state' as const })),
      ...topicSpecs(settings),
    ])
    // The question may have waited for a long time.
    await requireRoom(target, summary)
    await write(store, settings, { file, summary, plan, target, outside }).catch((error: Error) => {
      throw new BackupError('interrupted', `The restore was interrupted: ${error.message}\n${HOW_TO_GO_ON}`)
    })
    return { ...summary, ...plan, events }
  } finally {
    await target.stop()
  }
}

interface Work {
  file: string
  summary: Summary
  plan: RestorePlan
  target: RestoreTopics
  outside: OutsideWrites
}

/** Passes over any key that the target holds: an earlier try wrote it, or someone has written it since. */
async function write(store: WriterFactory & TopicAdmin, settings: Settings, work: Work): Promise<void> {
  const { file, summary, plan, target, outside } = work
  const topics = topicNames(settings)
  const keyring = new Keyring(settings.keys)
  const producer = store.producer()
  let waiting: Message[] = []
  let bytes = 0

  async function flush(): Promise<void> {
    const messages = waiting
    ;[waiting, bytes] = [[], 0]
    await producer.send(messages)
  }
  async function put(topic: string, record: KeyedRecord): Promise<void> {
    if (target.holds(topic, record)) return
    const { key, value, timestamp } = record
    // kafkajs cannot send a header without a value.
    const headers = Object.fromEntries(Object.entries(record.headers).map(([name, bytes]) => [name, bytes ?? '']))
    waiting.push({ topic, key, value, headers, timestamp })
    if ((bytes += key.length + (value?.length ?? 0)) >= SEND_BYTES) await flush()
  }
  function placed({ record, ahead, ...source }: RecordToRestore): KeyedRecord {
    if (source.topic === 'registry') return outside.sealed(source.cluster!, record)
    const { cluster, name } = splitKey(record.key)
    return ahead ? withOffset(record, target.offsetOf(topics.registry(cluster), name)) : record
  }

  try {
    await producer.send([
      { topic: topics.control, key: MARK_KEY, value: markOf(summary.sha256) },
      ...summary.head.clusters.map(({ name }) => signedMark(topics.control, name)),
    ])
    // History is read in the order of its offsets, so it comes before anything that makes a worker add to it.
    const { sha256 } = await readBackup(file, (entry) =>
      entry.topic === 'history' ? put(topics.history, toRecord(entry, keyring)) : undefined,
    )
    if (sha256 !== summary.sha256) throw new Error(`${file} was replaced meanwhile. Put the first one back.`)
    await flush()
    for (const stage of plan.stages) {
      await target.refresh()
      for (const item of stage)
        await put(item.topic === 'registry' ? topics.registry(item.cluster!) : topics[item.topic], placed(item))
      await flush()
    }
    await producer.send([{ topic: topics.control, key: MARK_KEY, value: null }])
  } finally {
    await producer.stop()
  }
}
