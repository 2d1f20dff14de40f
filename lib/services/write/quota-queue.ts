import { sumUsage, type Usage } from '@/lib/domain/policy/usage'

/**
 * A write's check sees every other replica's commits, but not the writes that go ahead of it in its own transaction.
 * A lock on the team would take a transaction for each connector of a batch, so those writes are counted here instead.
 */

/** What a save does to its team's quotas. */
export interface QuotaUse {
  cluster: string
  change: Usage[]
  /** Whether it is over no quota that it was within when it was judged, with these changes on top of what is stored. */
  fits(pending: Usage[]): boolean
}

export interface QueuedWrite {
  /** The write's check. The writer calls it on each try, in the order of the queue. */
  passes(): boolean
  leave(): void
}

interface QueuedUses {
  uses: QuotaUse[]
  stands: () => boolean
  passed: boolean
}

export class QuotaQueue {
  private readonly entries = new Set<QueuedUses>()

  /** `stands` says that what the write read is unchanged, which ends once the write itself has been read back. */
  join(uses: QuotaUse[], stands: () => boolean): QueuedWrite {
    const entry = { uses, stands, passed: false }
    if (uses.length > 0) this.entries.add(entry)
    return {
      passes: () => (entry.passed = stands() && (uses.length === 0 || this.fits(entry))),
      leave: () => void this.entries.delete(entry),
    }
  }

  private fits(entry: QueuedUses): boolean {
    const ahead: QuotaUse[] = []
    for (const each of this.entries) {
      if (each === entry) break
      if (each.passed && each.stands()) ahead.push(...each.uses)
    }
    for (const use of entry.uses) {
      const pending = ahead.filter(({ cluster }) => cluster === use.cluster).flatMap(({ change }) => change)
      if (!use.fits(sumUsage(pending))) return false
      ahead.push(use)
    }
    return true
  }
}
