import type { Plugins } from '@/lib/adapters/connect/plugins'
import { Keyring } from '@/lib/adapters/records/keyring'
import { registryDecoder } from '@/lib/adapters/records/registry'
import { isMigrated } from '@/lib/adapters/records/sign-registries'
import { signIfUnsigned, type KeyedRecord, type Signer } from '@/lib/adapters/records/signature'
import { transactionalIdOf } from '@/lib/adapters/records/topics'
import type { Settings } from '@/lib/adapters/settings/schema'
import { some } from '@/lib/base/text'
import type {
  Message,
  ScanOptions,
  TableFactory,
  TopicAdmin,
  TopicInspection,
  WriterFactory,
} from '@/prisma-free-state/types'
import { sealAll, type CopyTopics } from './copy-plan'
import { refusal, TopicError } from './errors'
import { requireWhole, sameEnds } from './guards'
import { Latest } from './latest'

/** Names the source on every copied record, which is how an interrupted copy is told from a registry in use. */
const COPIED_FROM = 'patchbay-copied-from'
/** Each write has a deadline that runs while it queues. */
const WRITES_AT_ONCE = 200

export interface CopyPlan extends CopyTopics {
  inspection: TopicInspection
  /** Names, by what happens to them. */
  write: string[]
  present: string[]
  deleted: string[]
  warnings: string[]
}

export interface CopyHooks extends ScanOptions {
  show(plan: CopyPlan): void
  /** Called only if there is something to do. It throws to call the copy off. */
  confirm(): Promise<void>
}

/** A key's last record in the target. */
interface Copied {
  offset: number
  revision: string | undefined
  value: Buffer | null
}

/** Sealing gives other bytes each time, but keeps the revision. */
function revisionOf(signer: Signer, record: KeyedRecord): string | undefined {
  const row = registryDecoder(signer)(record)
  return row?.kind === 'record' ? row.record.revision : row?.kind === 'tombstone' ? undefined : row?.revision
}

/**
 * Copies the latest value of each key into a cluster's registry, and only reads the source. It writes no tombstone,
 * which there would be an order to delete. Resolves to how many records it wrote.
 */
export async function copyIntoRegistry(
  store: TableFactory & WriterFactory & TopicAdmin,
  settings: Settings,
  route: CopyTopics,
  plugins: Plugins,
  hooks: CopyHooks,
): Promise<number> {
  const { source, target, cluster } = route
  const signer = { cluster, keyring: new Keyring(settings.keys) }
  const inspection = await store.inspectTopic(source, hooks)
  const latest = new Latest()
  const scan = await store.scanTopic(source, latest, hooks)
  requireWhole(scan)
  const winners = latest.winners()
  // The source may be this cluster's registry as a release without signatures left it.
  const signed = winners.live.map((record) => signIfUnsigned(signer, record))
  const hasUnsigned = signed.some((record, index) => record !== winners.live[index])
  if (hasUnsigned && !(await isMigrated(store, settings))(cluster)) winners.live = signed
  const copied = await readTarget(store, signer, route, true)
  const { records, warnings } = await sealAll(settings, route, winners, plugins)
  const isPresent = (record: KeyedRecord): boolean => copied?.get(record.key)?.revision === revisionOf(signer, record)
  const due = records.filter((record) => !isPresent(record))

  const names = new Set(records.map(({ key }) => key))
  const stale = [...(copied?.keys() ?? [])].filter((key) => !names.has(key))
  if (stale.length > 0)
    warnings.push(`These were copied before, and have left the source since. Delete them in Patchbay: ${some(stale)}.`)
  if (latest.keyless > 0)
    warnings.push(`Records without a key name no connector, and stay in ${source} alone. It has ${latest.keyless}.`)
  const present = records.filter(isPresent).map(({ key }) => key)
  hooks.show({ ...route, inspection, write: due.map(({ key }) => key), present, deleted: winners.deleted, warnings })
  if (copied && due.length === 0) return 0
  await hooks.confirm()

  const sourceMoved = async (): Promise<boolean> => !sameEnds(scan.description, await store.describeTopic(source))
  const cure = 'Stop what writes to it, and run the same command again.'
  if (await sourceMoved()) throw refusal('changed', `${source} was written to after the plan was made. ${cure}`)
  await store.ensureTopics([{ name: target, holds: 'state' }])
  await write(store, settings, signer, route, due).catch((error: Error) => {
    if (error instanceof TopicError) throw error
    throw new TopicError(
      'unverified',
      `The copy was interrupted: ${error.message}. Run the same command again to go on.`,
    )
  })

  const after = await readTarget(store, signer, route, false)
  const wrong = [
    ...due.filter(({ key, value }) => !after?.get(key)?.value?.equals(value!)),
    ...records.filter((record) => after?.get(record.key)?.revision !== revisionOf(signer, record)),
  ]
  if (wrong.length > 0)
    throw new TopicError(
      'unverified',
      `${target} does not hold what was copied: ${some([...new Set(wrong.map(({ key }) => key))])}.`,
    )
  if (await sourceMoved()) throw new TopicError('changed', `${source} was written to during the copy. ${cure}`)
  return due.length
}

/** Undefined if there is no such topic. */
async function readTarget(
  store: TableFactory & WriterFactory & TopicAdmin,
  signer: Signer,
  { source, target }: CopyTopics,
  onlyCopies: boolean,
): Promise<Map<string, Copied> | undefined> {
  if (!(await store.describeTopic(target))) return undefined
  const copied = new Map<string, Copied>()
  // An open transaction is no reason to refuse: a killed copy may have left it.
  await store.scanTopic(target, {
    reset: () => copied.clear(),
    record(record) {
      const { key, value, offset, headers } = record
      if (onlyCopies && headers[COPIED_FROM]?.toString() !== source) {
        const cure = "Copy into a new cluster, or name a new topic in this cluster's topic setting."
        throw refusal('not-empty', `${target} holds records that are no copy of ${source}. ${cure}`)
      }
      if (key === null) return
      copied.set(key, { offset, revision: revisionOf(signer, { ...record, key }), value: value && Buffer.from(value) })
    },
  })
  return copied
}

/** It writes with the web's transactional id, so that a connector which somebody saves meanwhile is never overwritten. */
async function write(
  store: TableFactory & WriterFactory & TopicAdmin,
  settings: Settings,
  signer: Signer,
  route: CopyTopics,
  records: KeyedRecord[],
): Promise<void> {
  const { source, target } = route
  let before: Map<string, Copied> | undefined
  const offsets = store.table(target, ({ offset }) => offset)
  const writer = store.writer({ transactionalId: transactionalIdOf(settings), guards: [offsets] })
  function put({ key, value, headers: { patchbay }, timestamp }: KeyedRecord): Promise<void> {
    const headers = { ...(patchbay && { patchbay }), [COPIED_FROM]: source }
    const message: Message = { topic: target, key, value, headers }
    if (timestamp > 0) message.timestamp = Math.min(timestamp, Date.now())
    function check(): void {
      if (offsets.get(key) !== before?.get(key)?.offset) throw new Error(`somebody else has written ${key}`)
    }
    return writer.write({ locks: [key], check, messages: [message] })
  }
  try {
    // Taking the fence ends a dead writer's transaction, which could hide records.
    await writer.write({ locks: [], check() {}, messages: [] })
    before = await readTarget(store, signer, route, true)
    for (let at = 0; at < records.length; at += WRITES_AT_ONCE)
      await Promise.all(records.slice(at, at + WRITES_AT_ONCE).map(put))
  } finally {
    await writer.stop()
    await offsets.stop()
  }
}
