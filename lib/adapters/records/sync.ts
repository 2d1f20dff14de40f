import type { Sync } from '@/lib/domain/connector/view'
import { isHeld, type Declared, type Live } from './declared'
import type { Claim } from './status'

export interface SyncStatus {
  sync: Sync
  /** Patchbay's own words, which never quote Connect. */
  reason?: string
}

/** What the caller knows of Connect. The worker asks Connect, and the web reads the worker's `seen` record. */
interface ConnectView {
  exists: boolean
  compare(live: Live): SyncStatus
}

const HELD = 'was written straight to the registry, and waits for an admin.'
const ORPHANED = 'Its record is gone from the registry, but nobody ordered a deletion, so it is left as it is.'

/** Says whether Connect has what the registry asks for. It returns undefined for a name that is gone everywhere. */
export function syncOf(
  { declared, claim, review }: { declared: Declared; claim?: Claim; review: boolean },
  connect: ConnectView,
): SyncStatus | undefined {
  const held = isHeld(declared, claim, review)
  if (declared.kind === 'frozen') return { sync: 'frozen', reason: declared.reason }
  if (declared.kind === 'live')
    return held ? { sync: 'pending', reason: `This record ${HELD}` } : connect.compare(declared)
  if (claim && held) return { sync: 'orphaned', reason: `A tombstone ${HELD}` }
  if (claim && !declared.order) return { sync: 'orphaned', reason: ORPHANED }
  if (claim && declared.order?.order === 'delete') return { sync: 'deleting' }
  return connect.exists ? { sync: 'unmanaged' } : undefined
}
