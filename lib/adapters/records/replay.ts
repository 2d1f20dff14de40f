import type { Removed } from './control'
import { outsideRevision, outsideTombstone, type RegistryRow } from './registry'
import type { Claim } from './status'

/** What the registry, control and status topics hold for one name. */
export interface Stored {
  row: RegistryRow | undefined
  removed: Removed | undefined
  claim: Claim | undefined
  /** There is a claim that this release cannot read, and so must not replace. */
  unreadableClaim?: boolean
}

/**
 * A signature stays valid when its record is produced again, which would undo later changes with no review. So each
 * header has a `sequence` that grows with every write of its name, and the claim and the order to delete remember it.
 */

function sequenceOf(row: RegistryRow | undefined): number {
  return (row?.kind === 'record' ? row.record.sequence : row?.kind === 'tombstone' ? row.sequence : 0) ?? 0
}

/** What the claim and the order remember: a sequence, and the offset from which on no row may have a lower one. */
const remembered = ({ claim, removed }: Stored): { sequence: number; from: number }[] => [
  { sequence: claim?.record.sequence ?? 0, from: claim?.offset ?? 0 },
  { sequence: removed?.sequence ?? 0, from: (removed?.offset ?? -1) + 1 },
]

/** The row's offset keeps it growing where nothing remembers the sequence before an outside write. */
export const nextSequence = (stored: Stored): number =>
  Math.max(stored.row?.offset ?? 0, sequenceOf(stored.row), ...remembered(stored).map(({ sequence }) => sequence)) + 1

/**
 * Whether a signed row was written after a newer one. An older row at an earlier offset is no replay: the topics are
 * read apart, and this process has yet to read the registry's newer record.
 */
export function isReplay(stored: Stored): boolean {
  const { row } = stored
  const signed = row?.kind === 'record' || (row?.kind === 'tombstone' && !row.outside)
  return signed && remembered(stored).some(({ sequence, from }) => sequenceOf(row) < sequence && row.offset >= from)
}

/** The registry's row, with a replay as the outside write that it is. */
export function checkedRow(stored: Stored): RegistryRow | undefined {
  const { row } = stored
  if (!isReplay(stored)) return row
  if (row?.kind === 'tombstone') return outsideTombstone(row, row.order)
  if (row?.kind !== 'record') return row
  const { config } = row.record
  return { kind: 'outside', at: row.at, offset: row.offset, revision: outsideRevision(JSON.stringify(config)), config }
}
