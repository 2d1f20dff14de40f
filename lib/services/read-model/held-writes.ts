import type { HeldWrite } from '@/lib/contract/schemas/held-write'
import { declare, isHeld } from '@/lib/adapters/records/declared'
import type { Place } from '@/lib/adapters/records/keyring'
import { checkedRow } from '@/lib/adapters/records/replay'
import type { Runtime } from '@/lib/adapters/runtime'
import { isoTime } from '@/lib/services/clusters/list'
import { orderOf } from './rows'

/** The outside writes that wait for an admin. Every page counts them, so they are kept and not searched for. */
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
  update(place: Place): boolean {
    if (!this.writes) return false
    const [key, write] = [orderOf(place), this.find(place)]
    if (!write) return this.writes.delete(key)
    const joined = !this.writes.has(key)
    this.writes.set(key, write)
    return joined
  }

  forget(): void {
    this.writes = undefined
  }

  private find(place: Place): HeldWrite | undefined {
    const cluster = this.runtime.clusters.get(place.cluster)!
    if (!cluster.settings.review) return undefined
    const stored = cluster.stored(place.name)
    if (checkedRow(stored)?.kind === 'record') return undefined
    const declared = declare(place, stored, this.runtime.keyring)
    // A tombstone for a connector that was never applied leaves nothing to decide.
    if (!isHeld(declared, stored.claim, true) || (declared.kind === 'absent' && !stored.claim)) return undefined
    const writtenAt = declared.kind === 'absent' ? null : isoTime(declared.at)
    return { ...place, team: stored.claim?.team ?? null, writtenAt }
  }
}
