import type { Stored } from './declared'
import { outsideRevision, outsideTombstone, type RegistryRow } from './registry'

/**
 * A signature stays valid when its record is produced again, which would undo later changes with no review. So each
 * header has a `sequence` that grows with every write of its name, and the claim and the order to delete remember it.
 */

function sequenceOf(row: RegistryRow | undefined): number {
  return (row?.kind === 'record' ? row.record.sequence : row?.kind === 'tombstone' ? row.sequence : 0) ?? 0
}

const remembered = ({ claim, removed }: Stored): number => Math.max(claim?.record.sequence ?? 0, removed?.sequence ?? 0)

/** It also exceeds the offset of the row that it replaces. `isReplay` relies on that. */
export const nextSequence = (stored: Stored): number =>
  Math.max(stored.row?.offset ?? 0, sequenceOf(stored.row), remembered(stored)) + 1

/**
 * Whether a signed row was written after a newer one. An older row at an offset below the remembered sequence is no
 * replay: the topics are read apart, and this process has yet to read the registry's newer record.
 */
export function isReplay(stored: Stored): boolean {
  const { row } = stored
  const signed = row?.kind === 'record' || (row?.kind === 'tombstone' && !row.outside)
  return signed && sequenceOf(row) < remembered(stored) && row.offset >= remembered(stored)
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
