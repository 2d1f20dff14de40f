import { Keyring } from '@/lib/adapters/records/keyring'
import { isMigrated, SIGNED_PREFIX } from '@/lib/adapters/records/sign-registries'
import { signIfUnsigned } from '@/lib/adapters/records/signature'
import { splitKey } from '@/lib/adapters/records/status'
import { topicNames, topicSpecs } from '@/lib/adapters/records/topics'
import type { Settings } from '@/lib/adapters/settings/schema'
import type { Reader, TableFactory, TopicAdmin } from '@/prisma-free-state/types'
import { catchUp } from './catch-up'
import { missingSigningKey, toBackupRecord, toRecord, type Source } from './entries'
import { BackupWriter } from './file-writer'
import { BACKUP_FORMAT, BackupError, type BackupRecord } from './format'
import { findUnknownClusters, type UnknownClusters } from './unknown-clusters'
import { missingKeys } from './warnings'

const CUT_WITHIN_MS = 60_000

export type Counts = Record<BackupRecord['topic'], number>
/** `missingKeys` have sealed or signed current records, and are not in the settings. */
export type BackedUp = Counts & { missingKeys: string[]; unknownClusters: UnknownClusters }

async function requireTopics(store: TopicAdmin, settings: Settings): Promise<void> {
  const existing = new Set(await store.listTopics())
  const missing = topicSpecs(settings).flatMap(({ name }) => (existing.has(name) ? [] : [name]))
  if (missing.length === 0) return
  const cure = 'Check kafka.topicPrefix, or run "patchbay serve" once with these settings.'
  throw new BackupError('no-topic', `Kafka has no topic ${missing.join(', ')}. ${cure}`)
}

/**
 * Writes every topic as it was at one instant, and only reads from Kafka. The cut is a read to all the ends that brings
 * nothing new: what was held when it began was then all there was, and no transaction was half seen.
 */
export async function backUp(
  store: TableFactory & TopicAdmin,
  settings: Settings,
  file: string,
  replace: boolean,
): Promise<BackedUp> {
  await requireTopics(store, settings)
  const migrated = await isMigrated(store, settings)
  const topics = topicNames(settings)
  const keyring = new Keyring(settings.keys)
  const unknownClusters = await findUnknownClusters(store, settings)
  const clusters = [
    ...Object.entries(settings.clusters).map(([name, { review }]) => ({ name, review })),
    // Nothing says whether these were under review. Taking it so keeps an outside write waiting for an admin.
    ...unknownClusters.found.map((name) => ({ name, review: true })),
  ]
  const writer = new BackupWriter(file, { patchbay: 'backup', format: BACKUP_FORMAT, at: Date.now(), clusters })
  const counts: Counts = { registry: 0, status: 0, control: 0, history: 0 }
  const tables: Map<string, BackupRecord>[] = []
  let [changes, reads] = [0, 0]
  let failure: unknown
  let open = true

  function add(entry: BackupRecord): void {
    writer.add(entry)
    counts[entry.topic]++
  }

  /** History goes straight to the file. Of the others, each key's last record is held until the cut. */
  function follow(topic: string, source: Source): Reader {
    const table = new Map<string, BackupRecord>()
    tables.push(table)
    return store.follow(topic, {
      reset() {
        changes++
        table.clear()
        if (source.topic === 'history' && counts.history > 0)
          failure ??= new BackupError('unsteady', `${topic} had to be read anew during the backup. Try again.`)
      },
      record({ key, ...record }) {
        reads++
        if (!open || failure || key === null || (source.topic === 'status' && splitKey(key).kind !== 'claim')) return
        // A resend that was restored would be carried out again.
        if (source.topic === 'control' && (key.startsWith(SIGNED_PREFIX) || splitKey(key).kind === 'run')) return
        changes++
        try {
          const { cluster } = source
          const read = { key, ...record }
          const trusted = cluster && !migrated(cluster) ? signIfUnsigned({ cluster, keyring }, read) : read
          const entry = toBackupRecord(source, trusted, keyring)
          if (source.topic === 'history') return add(entry)
          table.delete(key)
          // A registry's tombstone is kept, since it orders a deletion. Elsewhere it equals a missing key.
          if (record.value !== null || source.topic === 'registry') table.set(key, entry)
        } catch (error) {
          failure = error
        }
      },
    })
  }

  const readers = [
    follow(topics.history, { topic: 'history' }),
    follow(topics.status, { topic: 'status' }),
    ...clusters.map(({ name }) => follow(topics.registry(name), { topic: 'registry', cluster: name })),
    follow(topics.control, { topic: 'control' }),
  ]
  try {
    let deadline: number | undefined
    for (let before = -1; before !== changes;) {
      if (deadline && Date.now() > deadline)
        throw new BackupError('unsteady', 'The topics were written without a pause for a minute. Try again.')
      before = changes
      await catchUp(readers, () => (deadline ? 0 : reads))
      if (failure) throw failure
      deadline ??= Date.now() + CUT_WITHIN_MS
    }
    open = false
    const current = tables.flatMap((table) => [...table.values()])
    for (const entry of current) add(entry)
    writer.finish({ replace })
    const values = current.map(({ content }) => typeof content !== 'string' && content.value)
    const signers = current.flatMap(
      (each) => (each.unverified && missingSigningKey(toRecord(each, keyring), keyring)) || [],
    )
    return { ...counts, unknownClusters, missingKeys: [...new Set([...missingKeys(values, keyring), ...signers])] }
  } finally {
    open = false
    writer.discard()
    await Promise.all(readers.map((reader) => reader.stop()))
  }
}
