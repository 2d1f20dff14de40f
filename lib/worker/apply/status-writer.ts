import { claimKey, seenKey, type Claim, type Seen } from '@/lib/adapters/records/status'
import type { Office } from '@/lib/worker/context'
import type { Message } from '@/prisma-free-state/types'

/** Writes one name's records in the status topic. Null drops a record. */
export class Ledger {
  private unread = false

  constructor(
    private readonly office: Office,
    private readonly name: string,
  ) {}

  writeClaim(claim: Claim | null): Promise<void> {
    return this.write(claimKey(this.office.cluster.name, this.name), claim)
  }

  writeSeen(seen: Seen | null): Promise<void> {
    return this.write(seenKey(this.office.cluster.name, this.name), seen)
  }

  /** Resolves once the status table holds this name's writes. Planning without them would repeat a step. */
  async readBack(): Promise<void> {
    if (!this.unread) return
    await this.office.runtime.status.readToEnd()
    this.unread = false
  }

  private async write(key: string, value: object | null): Promise<void> {
    const message: Message = { topic: this.office.runtime.topics.status, key, value: value && JSON.stringify(value) }
    this.unread = true
    await this.office.send([message])
  }
}
