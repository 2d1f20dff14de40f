import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Adoption } from './adoption'
import type { Removed } from './control'
import type { Keyring } from './keyring'
import { checkedRow, type Stored } from './replay'
import type { Revision } from './revision'
import type { Claim } from './status'

/** What the registry and control say about one name. The web and the worker both read them through this. */
export type Declared =
  /** `record.config` is as stored, so an outside write's may hold literal secrets. `config` and `adopts` are opened. */
  | { kind: 'live'; record: Revision; config: Config; outside: boolean; at: number; offset: number; adopts?: Adoption }
  /** Shown with its reason, and left alone. `record` is there if only its secrets are unreadable. */
  | { kind: 'frozen'; revision: string; reason: string; record?: Revision; at: number; newer?: true }
  | { kind: 'absent'; order?: Order }

export type Live = Extract<Declared, { kind: 'live' }>

export interface Order {
  id: string
  order: Removed['order']
  /** A tombstone that the web did not write. */
  outside: boolean
}

/** An outside write asks for no run state, so it has the one that its claim last carried out. */
export const NO_STATE_REVISION = 'none'

/** A claim's record, asking for no run state that the claim has not carried out. Its own lags while a config is rejected. */
export function appliedRecord({ record, state, stateRevision }: Claim): Revision {
  return { ...record, state, stateRevision: stateRevision ?? NO_STATE_REVISION }
}

export function declare(connectorKey: ConnectorKey, stored: Stored, keyring: Keyring): Declared {
  const { removed, claim } = stored
  const row = checkedRow(stored)
  if (stored.unreadableClaim) {
    const reason = 'Its claim cannot be read, and may need a newer Patchbay.'
    return { kind: 'frozen', revision: 'unreadable-claim', reason, at: row?.at ?? 0, newer: true }
  }
  if (!row || row.kind === 'tombstone') {
    const orders: Order[] = []
    if (row) orders.push({ id: row.id, order: row.order, outside: row.outside })
    if (removed) orders.push({ id: removed.id, order: removed.order, outside: false })
    const open = orders.filter(({ id }) => !claim?.spentOrders.includes(id))
    // Of two open orders, the one that cannot do harm wins.
    return { kind: 'absent', order: open.find(({ order }) => order === 'release') ?? open.at(-1) }
  }
  if (row.kind === 'unreadable')
    return { kind: 'frozen', revision: row.revision, reason: row.reason, at: row.at, newer: row.newer }

  const record: Revision =
    row.kind === 'record'
      ? row.record
      : {
          revision: row.revision,
          config: row.config,
          team: claim?.team ?? null,
          state: claim?.state ?? 'running',
          stateRevision: claim?.stateRevision ?? NO_STATE_REVISION,
          author: null,
          autoRestart: claim?.record.autoRestart,
          quiet: claim?.record.quiet,
          markedSecret: (claim?.record ?? removed?.record)?.markedSecret,
          sequence: claim?.record.sequence,
        }
  const { config, reason } = keyring.openConfig(connectorKey, record.config)
  const sealed = row.kind === 'record' ? row.adopts : undefined
  const fingerprint = sealed && keyring.openNote(connectorKey, sealed.fingerprint)
  const adopts = sealed && fingerprint ? { ...sealed, fingerprint } : undefined
  return config
    ? { kind: 'live', record, config, outside: row.kind === 'outside', at: row.at, offset: row.offset, adopts }
    : { kind: 'frozen', revision: record.revision, reason, record, at: row.at }
}

export const revisionOf = (declared: Declared): string | null =>
  declared.kind === 'absent' ? null : declared.kind === 'live' ? declared.record.revision : declared.revision

/** On a cluster with review, what was written straight to the registry waits for an admin. */
export function isHeld(declared: Declared, claim: Claim | undefined, review: boolean): boolean {
  if (!review) return false
  if (declared.kind === 'absent') return declared.order?.outside ?? false
  const outside = declared.kind === 'live' ? declared.outside : declared.record?.author === null
  return outside && claim?.record.revision !== declared.record?.revision
}
