import { declare, isHeld } from '@/lib/adapters/records/declared'
import { checkedRow } from '@/lib/adapters/records/replay'
import type { Runtime } from '@/lib/adapters/runtime'
import type { HeldWrite } from '@/lib/contract/schemas/held-write'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { isoTime } from '@/lib/services/clusters/list'
import { nameSortKey } from './search/connector-index'

/** The outside writes that wait for an admin. Every page counts them, and a search of 10,000 takes 30 ms. */
export class HeldWrites {
  /** Undefined until somebody asks. */
  private writes?: Map<string, HeldWrite>

  constructor(private readonly runtime: Runtime) {}

  list(): HeldWrite[] {
    if (!this.writes) {
      this.writes = new Map()
      for (const { name: cluster, settings, registry } of this.runtime.clusters.values()) {
        if (settings.review) for (const [name] of registry.entries()) this.update({ cluster, name })
      }
    }
    return [...this.writes].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, write]) => write)
  }

  /** Says whether the name has joined or left the list. */
  update(connectorKey: ConnectorKey): boolean {
    if (!this.writes) return false
    const [key, write] = [nameSortKey(connectorKey), this.find(connectorKey)]
    if (!write) return this.writes.delete(key)
    const joined = !this.writes.has(key)
    this.writes.set(key, write)
    return joined
  }

  forget(): void {
    this.writes = undefined
  }

  private find(connectorKey: ConnectorKey): HeldWrite | undefined {
    const cluster = this.runtime.clusters.get(connectorKey.cluster)!
    if (!cluster.settings.review) return undefined
    const stored = cluster.stored(connectorKey.name)
    if (checkedRow(stored)?.kind === 'record') return undefined
    const declared = declare(connectorKey, stored, this.runtime.keyring)
    // A tombstone for a connector that was never applied leaves nothing to decide.
    if (!isHeld(declared, stored.claim, true) || (declared.kind === 'absent' && !stored.claim)) return undefined
    const writtenAt = declared.kind === 'absent' ? null : isoTime(declared.at)
    return { ...connectorKey, team: stored.claim?.team ?? null, writtenAt }
  }
}
