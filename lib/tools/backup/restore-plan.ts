import { decodeControl, isSamePosition, type Removed } from '@/lib/adapters/records/control'
import { declare, isHeld, type Declared } from '@/lib/adapters/records/declared'
import { parseJson } from '@/lib/adapters/records/json-record'
import type { Keyring } from '@/lib/adapters/records/keyring'
import { registryDecoder, type RegistryRow } from '@/lib/adapters/records/registry'
import { isReplay } from '@/lib/adapters/records/replay'
import { headerOf, type KeyedRecord } from '@/lib/adapters/records/signature'
import { decodeStatus, splitKey, type Claim } from '@/lib/adapters/records/status'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { toRecord, toRegistryRecord, type Source } from './entries'
import type { BackupRecord, Head } from './format'

export interface RecordToRestore extends Source {
  record: KeyedRecord
  /** This order is only ahead of its tombstone, so it has to name the offset that its record gets. */
  ahead?: boolean
}

/** What the restored topics will say of one name. */
export interface RestoredName {
  connectorKey: ConnectorKey
  declared: Declared
  claim: Claim | undefined
}

/** What a restore writes besides history. Names are `<cluster>/<name>`. */
export interface RestorePlan {
  /**
   * Each stage is stored before the next begins, so a worker may act on any part: claims, which do nothing alone and
   * hold an outside write's team and state; live records; control; tombstones.
   */
  stages: RecordToRestore[][]
  /** Ordered, and not yet carried out. */
  deletions: string[]
  /** Outside writes and tombstones that were waiting for an admin. */
  held: string[]
  orphans: string[]
  names: RestoredName[]
}

/** Keeps the fields that this release does not know. */
const amend = (record: KeyedRecord, fields: object): KeyedRecord => ({
  ...record,
  value: Buffer.from(JSON.stringify({ ...(parseJson(record.value) as object), ...fields })),
})

const withoutSignature = (record: KeyedRecord): KeyedRecord => ({
  ...record,
  headers: { ...record.headers, patchbay: Buffer.from(JSON.stringify({ ...headerOf(record), signature: undefined })) },
})

function isAhead(removed: Removed, row: RegistryRow | undefined): boolean {
  if (!row || row.kind === 'tombstone' || !isSamePosition(removed, row)) return false
  if (row.kind === 'unreadable') return true
  return removed.record?.revision === (row.kind === 'record' ? row.record.revision : row.revision)
}

/** Pure. Every order that was open stays open, and every one that was spent or overtaken is spent. */
export function planRestore(
  { clusters }: Pick<Head, 'clusters'>,
  entries: BackupRecord[],
  keyring: Keyring,
): RestorePlan {
  const itemsOf = (topic: BackupRecord['topic']): RecordToRestore[] =>
    entries
      .filter((entry) => entry.topic === topic)
      .map((entry) => ({
        topic,
        cluster: entry.cluster,
        record: (topic === 'registry' ? toRegistryRecord : toRecord)(entry, keyring),
      }))
  const claims: RecordToRestore[] = []
  const live: RecordToRestore[] = []
  const control: RecordToRestore[] = []
  const tombstones: RecordToRestore[] = []
  const stages = [claims, live, control, tombstones]
  const plan: RestorePlan = { stages, deletions: [], held: [], orphans: [], names: [] }

  const [controlItems, statusItems] = [itemsOf('control'), itemsOf('status')]
  const [claimsById, ordersById] = [new Map<string, Claim>(), new Map<string, Removed>()]
  const idOf = ({ key }: KeyedRecord): string => key.slice(key.indexOf('/') + 1)
  for (const { record } of statusItems) {
    const row = decodeStatus(record)
    if (row?.kind === 'claim') claimsById.set(idOf(record), row.value)
  }
  for (const { record } of controlItems) {
    const row = decodeControl(record)
    if (row?.kind === 'removed') ordersById.set(idOf(record), row.value)
  }

  const rows = new Map<string, RegistryRow | undefined>()
  for (const item of itemsOf('registry')) {
    const decode = registryDecoder({ cluster: item.cluster!, keyring })
    const id = `${item.cluster}/${item.record.key}`
    // A replay is recognised only by its old offset, so its signature is removed. The header still marks a release.
    if (isReplay({ row: decode(item.record), claim: claimsById.get(id), removed: ordersById.get(id) }))
      item.record = withoutSignature(item.record)
    const row = decode(item.record)
    rows.set(id, row)
    ;(row?.kind === 'tombstone' ? tombstones : live).push(item)
  }

  for (const item of controlItems) {
    const { kind, cluster, name } = splitKey(item.record.key)
    // An acceptance concerns claims that hold a cluster id, and a mark concerns the restore that wrote it.
    if (kind === 'accepted' || kind === 'restoring') continue
    const removed = kind === 'removed' && ordersById.get(`${cluster}/${name}`)
    if (!removed) {
      control.push(item)
      continue
    }
    // In the new topic, the old offset could belong to any record.
    const ahead = isAhead(removed, rows.get(`${cluster}/${name}`))
    const record = amend(item.record, { offset: null, ...(ahead && { sequence: undefined }) })
    control.push({ ...item, record, ahead })
  }

  for (const item of statusItems) {
    const { cluster, name } = splitKey(item.record.key)
    const review = clusters.find((each) => each.name === cluster)?.review
    // Without its registry, there is no telling whether an order still stands.
    if (review === undefined) continue
    const id = `${cluster}/${name}`
    const claim = claimsById.get(id)
    if (!claim) {
      claims.push(item)
      continue
    }
    const [row, removed] = [rows.get(id), ordersById.get(id)]
    const declared = declare({ cluster, name }, { row, removed, claim }, keyring)
    // A worker might read a deletion before the release that overrides it. Leaving the claim out completes the release.
    if (declared.kind === 'absent' && declared.order?.order === 'release') continue

    if (isHeld(declared, claim, review)) plan.held.push(id)
    else if (declared.kind === 'absent') (declared.order ? plan.deletions : plan.orphans).push(id)
    const overtaken = removed && declared.kind !== 'absent' && !isAhead(removed, row)
    const intent: Partial<Claim> = {
      phase: 'intent',
      kafkaClusterId: null,
      offset: undefined,
      restarts: undefined,
      replaced: undefined,
      spentOrders: overtaken ? [removed.id] : claim.spentOrders,
    }
    claims.push({ ...item, record: amend(item.record, intent) })
  }

  const claimed = new Set(claims.map(({ record }) => record.key))
  for (const { name: cluster } of clusters.filter(({ review }) => review)) {
    for (const [id, row] of rows)
      if (row?.kind === 'outside' && id.startsWith(`${cluster}/`) && !claimed.has(`claim/${id}`)) plan.held.push(id)
  }
  for (const id of new Set([...rows.keys(), ...claimsById.keys()])) {
    const { cluster, name } = splitKey(`/${id}`)
    if (!clusters.some((each) => each.name === cluster)) continue
    const [connectorKey, claim] = [{ cluster, name }, claimsById.get(id)]
    const declared = declare(connectorKey, { row: rows.get(id), removed: ordersById.get(id), claim }, keyring)
    plan.names.push({ connectorKey, declared, claim })
  }
  return plan
}

/** An order as it is written, once its record has an offset in the new registry. */
export const withOffset = (order: KeyedRecord, offset: number | undefined): KeyedRecord =>
  amend(order, { offset: offset ?? null })
