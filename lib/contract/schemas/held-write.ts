import type { ConnectorAddress } from '@/lib/contract/paths'

/** An outside write or tombstone that waits for an admin. */
export interface HeldWrite extends ConnectorAddress {
  team: string | null
  /** Null for a tombstone. */
  writtenAt: string | null
}
