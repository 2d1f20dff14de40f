import { decodeJson } from '@/lib/adapters/records/json-record'
import type { Keyring } from '@/lib/adapters/records/keyring'
import { registryDecoder } from '@/lib/adapters/records/registry'
import { headerOf, isUnverified, signingKeyOf, signRecord, type KeyedRecord } from '@/lib/adapters/records/signature'
import { contentSchema, toContent, toPayload, type BackupRecord } from './format'

export type Source = Pick<BackupRecord, 'topic' | 'cluster'>

/**
 * A registry record that the web did not write may hold a literal secret anywhere, so the file holds it sealed whole.
 */
export function toBackupRecord({ topic, cluster }: Source, record: KeyedRecord, keyring: Keyring): BackupRecord {
  const { key, offset, timestamp } = record
  const entry = { topic, cluster, key, offset, timestamp, content: toContent(record) }
  if (topic !== 'registry') return entry
  const signer = { cluster: cluster!, keyring }
  const unverified = isUnverified(signer, record) || undefined
  const { kind } = registryDecoder(signer)(record)!
  // These settings may be out of date. Sealed with their key, the record would be lost with it.
  const readable = (kind !== 'outside' && kind !== 'unreadable') || (unverified && missingSigningKey(record, keyring))
  const connectorKey = { cluster: cluster!, name: key }
  return {
    ...entry,
    unverified,
    content: readable ? entry.content : keyring.sealNote(connectorKey, JSON.stringify(entry.content)),
  }
}

export function missingSigningKey(record: KeyedRecord, { keyIds }: Keyring): string | undefined {
  const keyId = signingKeyOf(headerOf(record))
  return keyId && !keyIds.includes(keyId) ? keyId : undefined
}

/** As `toRecord`, with the header signed that was trusted when the backup was made, be its key retired or none. */
export function toRegistryRecord(entry: BackupRecord, keyring: Keyring): KeyedRecord {
  const record = toRecord(entry, keyring)
  return entry.unverified ? record : signRecord({ cluster: entry.cluster!, keyring }, record)
}

/** A record that does not open keeps the sealed text as its value. That freezes its name instead of risking a deletion. */
export function toRecord(
  { cluster = '', key, offset, timestamp, content }: BackupRecord,
  keyring: Keyring,
): KeyedRecord {
  const position = { partition: 0, key, offset, timestamp }
  if (typeof content !== 'string') return { ...position, ...toPayload(content) }
  const opened = decodeJson(contentSchema, Buffer.from(keyring.openNote({ cluster, name: key }, content) ?? ''))
  return { ...position, ...toPayload(opened ?? { value: content, headers: [] }) }
}
