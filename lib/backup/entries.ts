import { decodeJson } from '@/lib/records/json-record'
import type { Keyring } from '@/lib/records/keyring'
import { decodeRegistry } from '@/lib/records/registry'
import type { LogRecord } from '@/prisma-free-state/types'
import { contentSchema, toContent, toPayload, type Entry } from './format'

export type KeyedRecord = LogRecord & { key: string }
export type Source = Pick<Entry, 'topic' | 'cluster'>

/**
 * A registry record that the web did not write may hold a literal secret anywhere, so the file holds it sealed whole.
 */
export function toEntry({ topic, cluster }: Source, record: KeyedRecord, keyring: Keyring): Entry {
  const { key, offset, timestamp } = record
  const entry = { topic, cluster, key, offset, timestamp, content: toContent(record) }
  const kind = topic === 'registry' ? decodeRegistry(record)?.kind : undefined
  if (kind !== 'outside' && kind !== 'unreadable') return entry
  return { ...entry, content: keyring.sealNote({ cluster: cluster!, name: key }, JSON.stringify(entry.content)) }
}

/** A record that does not open keeps the sealed text as its value. That freezes its name, where a gap could delete it. */
export function toRecord({ cluster = '', key, offset, timestamp, content }: Entry, keyring: Keyring): KeyedRecord {
  const place = { partition: 0, key, offset, timestamp }
  if (typeof content !== 'string') return { ...place, ...toPayload(content) }
  const opened = decodeJson(contentSchema, Buffer.from(keyring.openNote({ cluster, name: key }, content) ?? ''))
  return { ...place, ...toPayload(opened ?? { value: content, headers: [] }) }
}
