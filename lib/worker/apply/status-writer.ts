import { claimKey, seenKey, type Claim, type Seen } from '@/lib/adapters/records/status'
import type { LeaderContext } from '@/lib/worker/context'
import type { Message } from '@/prisma-free-state/types'

/**
 * Writes one name's claim and seen record to the status topic; null deletes one. It remembers that it has written, even
 * if the write failed, so that the reconciler never plans on a table that lacks its own last write.
 */
export class StatusWriter {
  private unread = false

  constructor(
    private readonly leader: LeaderContext,
    private readonly name: string,
  ) {}

  writeClaim(claim: Claim | null): Promise<void> {
    return this.write(claimKey(this.leader.cluster.name, this.name), claim)
  }

  writeSeen(seen: Seen | null): Promise<void> {
    return this.write(seenKey(this.leader.cluster.name, this.name), seen)
  }

  /** Resolves once the status table holds this name's writes. Planning without them would repeat a step. */
  async readBack(): Promise<void> {
    if (!this.unread) return
    await this.leader.runtime.status.readToEnd()
    this.unread = false
  }

  private async write(key: string, value: object | null): Promise<void> {
    const message: Message = { topic: this.leader.runtime.topics.status, key, value: value && JSON.stringify(value) }
    this.unread = true
    await this.leader.send([message])
  }
}
