import { visit } from 'jsonc-parser'
import { eventSchema } from '@/lib/adapters/records/history'
import { decodeJson } from '@/lib/adapters/records/json-record'
import type { Keyring } from '@/lib/adapters/records/keyring'
import { registryDecoder, restoredHeader } from '@/lib/adapters/records/registry'
import type { Revision } from '@/lib/adapters/records/revision'
import type { KeyedRecord } from '@/lib/adapters/records/signature'
import { decodeStatus, splitKey } from '@/lib/adapters/records/status'
import type { Config } from '@/lib/domain/connector/config'
import { findSecrets, isSealed } from '@/lib/domain/secrets/secrets'
import { toRecord } from './entries'
import { toContent, type BackupRecord } from './format'

/** Whether a value is just this config. What its reading ignores, such as a repeated or an outer key, may be a secret too. */
function holdsOnly(config: Config, value: string): boolean {
  let only = true
  const seen = new Set<string>()
  visit(value, {
    onComment: () => void (only = false),
    onObjectProperty(key) {
      only &&= Object.hasOwn(config, key) && !seen.has(key)
      seen.add(key)
    },
  })
  return only
}

/**
 * Keeps the literal secrets of records that the web did not write out of the restored registry. A restore cannot ask
 * Connect which keys are secret, but the worker did when it sealed its own copy, for a claim or for history.
 */
export class OutsideWrites {
  /** The keys that the worker sealed, by `<cluster>/<name>/<revision>`. */
  private readonly secretKeys = new Map<string, Set<string>>()

  constructor(private readonly keyring: Keyring) {}

  /** Takes any entry of the file. */
  learnFrom(entry: BackupRecord): void {
    if (entry.topic === 'status') {
      const row = decodeStatus(toRecord(entry, this.keyring))
      const { cluster, name } = splitKey(entry.key)
      if (row?.kind === 'claim') this.note(`${cluster}/${name}`, row.value.record)
    } else if (entry.topic === 'history') {
      const { value } = toRecord(entry, this.keyring)
      if (value?.includes('"outside-write"')) this.note(entry.key, decodeJson(eventSchema, value)?.after)
    }
  }

  /**
   * A registry record as a restore writes it. Its revision stays, since claims, orders and requests name it. A caller
   * that can ask Connect passes the keys that are `declared` secret.
   */
  sealed(cluster: string, record: KeyedRecord, declared?: ReadonlySet<string>): KeyedRecord {
    const connectorKey = { cluster, name: record.key }
    const signer = { cluster, keyring: this.keyring }
    const row = registryDecoder(signer)(record)
    const rewritten = (value: string, restored: { revision: string; reason?: string }): KeyedRecord => ({
      ...record,
      value: Buffer.from(value),
      headers: { ...record.headers, patchbay: Buffer.from(restoredHeader(signer, record.key, value, restored)) },
    })

    if (row?.kind === 'unreadable') {
      // A newer Patchbay has sealed its own secrets, and has to find its record as it left it.
      if (row.newer || isSealed(String(record.value))) return record
      const whole = this.keyring.sealNote(connectorKey, JSON.stringify(toContent(record)))
      return rewritten(whole, { revision: row.revision, reason: row.reason })
    }
    if (row?.kind !== 'outside') return record
    const { config, revision } = row
    const secrets = findSecrets(config, declared ?? this.secretKeys.get(`${cluster}/${record.key}/${revision}`))
    if ([...secrets].every((key) => isSealed(config[key]!)) && holdsOnly(config, String(record.value))) return record
    return rewritten(JSON.stringify(this.keyring.sealConfig(connectorKey, config, secrets)), { revision })
  }

  private note(id: string, copy: Revision | null | undefined): void {
    if (copy?.author !== null) return
    const keys = Object.entries(copy.config).flatMap(([key, value]) => (isSealed(value) ? [key] : []))
    this.secretKeys.set(`${id}/${copy.revision}`, new Set(keys))
  }
}
