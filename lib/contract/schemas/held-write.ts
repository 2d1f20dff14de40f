import type { ConnectorKey } from '@/lib/domain/connector/key'

/** An outside write or tombstone that waits for an admin. */
export interface HeldWrite extends ConnectorKey {
  team: string | null
  /** Null for a tombstone. */
  writtenAt: string | null
}
