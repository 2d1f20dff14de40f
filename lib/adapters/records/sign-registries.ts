import type { Logger } from 'pino'
import type { Settings } from '@/lib/adapters/settings/schema'
import { isStoreError } from '@/prisma-free-state/errors'
import type { Message, Table, TableFactory, TopicAdmin, WriterFactory } from '@/prisma-free-state/types'
import { Keyring } from './keyring'
import { FORMAT } from './revision'
import { headerOf, isSigned, signIfUnsigned, type KeyedRecord, type Signer } from './signature'
import { topicNames, transactionalIdOf } from './topics'

/**
 * The migration of registries whose headers were stored without signatures. It signs them once, and then writes
 * `signed/<cluster>` to control. From that mark on, a header without a signature proves nothing.
 */

export const SIGNED_PREFIX = 'signed/'
/** Each write has a deadline that runs while it queues. */
const WRITES_AT_ONCE = 200

export function signedMark(control: string, cluster: string): Message {
  return { topic: control, key: SIGNED_PREFIX + cluster, value: JSON.stringify({ format: FORMAT, at: Date.now() }) }
}

const marksIn = (store: TableFactory, settings: Settings): Table<true> =>
  store.table(topicNames(settings).control, ({ key, value }) =>
    value && key.startsWith(SIGNED_PREFIX) ? true : undefined,
  )

/** For the tools that may run before the migration has. The control topic need not exist. */
export async function isMigrated(
  store: TableFactory & TopicAdmin,
  settings: Settings,
): Promise<(cluster: string) => boolean> {
  if (!(await store.describeTopic(topicNames(settings).control))) return () => false
  const marks = marksIn(store, settings)
  try {
    await marks.readToEnd({ timeoutMs: 60_000 })
    const keys = new Map(marks.entries())
    return (cluster) => keys.has(SIGNED_PREFIX + cluster)
  } finally {
    await marks.stop()
  }
}

interface SigningRow {
  offset: number
  signed: boolean
  /** The record with a signature, if it lacks one. */
  due?: Message
}

function rowOf(signer: Signer, topic: string, record: KeyedRecord): SigningRow {
  const { key, value, offset, timestamp } = record
  const row = { offset, signed: isSigned(signer, key, headerOf(record)) }
  const signed = signIfUnsigned(signer, record)
  if (signed === record) return row
  const headers = Object.entries(signed.headers).map(([name, bytes]) => [name, Buffer.from(bytes ?? '')] as const)
  const due: Message = { topic, key, value: value && Buffer.from(value), headers: Object.fromEntries(headers) }
  if (timestamp > 0) due.timestamp = Math.min(timestamp, Date.now())
  return { ...row, due }
}

/** Whatever lies behind a signed record came after the upgrade, so removing the mark gains a producer nothing. */
export function dueRows(rows: Iterable<SigningRow>): Required<SigningRow>[] {
  const ordered = [...rows].sort((a, b) => a.offset - b.offset)
  const first = ordered.findIndex(({ signed }) => signed)
  return ordered.slice(0, first < 0 ? undefined : first).filter((row): row is Required<SigningRow> => !!row.due)
}

const OVERTAKEN = new Error('Another process has written this name.')

async function signRegistry(
  store: TableFactory & WriterFactory & TopicAdmin,
  settings: Settings,
  signer: Signer,
  marks: Table<true>,
): Promise<number> {
  const topic = topicNames(settings).registry(signer.cluster)
  const rows = store.table(topic, (record) => rowOf(signer, topic, record))
  const writer = store.writer({ transactionalId: transactionalIdOf(settings), guards: [rows, marks] })
  async function put({ offset, due }: Required<SigningRow>): Promise<void> {
    function check(): void {
      if (rows.get(due.key)?.offset !== offset) throw OVERTAKEN
    }
    await writer.write({ locks: [due.key], check, messages: [due] }).catch((error: unknown) => {
      if (error !== OVERTAKEN) throw error
    })
  }
  try {
    await rows.whenReady()
    const due = dueRows([...rows.entries()].map(([, row]) => row))
    for (let at = 0; at < due.length; at += WRITES_AT_ONCE)
      await Promise.all(due.slice(at, at + WRITES_AT_ONCE).map(put))
    await writer.write({ locks: [], check() {}, messages: [signedMark(marks.topic, signer.cluster)] })
    return due.length
  } finally {
    await writer.stop()
    await rows.stop()
  }
}

/** Any number of processes may run this at once, or be killed in it. It waits for Kafka however long that takes. */
export async function signRegistries(
  store: TableFactory & WriterFactory & TopicAdmin,
  settings: Settings,
  log: Logger,
): Promise<void> {
  const keyring = new Keyring(settings.keys)
  const marks = marksIn(store, settings)
  try {
    await marks.whenReady()
    for (const cluster of Object.keys(settings.clusters)) {
      while (!marks.get(SIGNED_PREFIX + cluster)) {
        try {
          const records = await signRegistry(store, settings, { cluster, keyring }, marks)
          if (records > 0) log.info({ cluster, records }, 'signed the records of an earlier release')
        } catch (error) {
          if (!isStoreError(error, 'unavailable')) throw error
          log.warn({ cluster, reason: error.message }, 'waiting for Kafka')
        }
      }
    }
  } finally {
    await marks.stop()
  }
}
