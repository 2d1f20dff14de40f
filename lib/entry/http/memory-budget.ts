import { Problem } from '@/lib/base/problem'

const MIB = 1024 * 1024
/** A parsed value takes about this much memory beyond its text. */
export const VALUE_BYTES = 64
/** One caller has room for the largest batch, and leaves some for the others. */
const ROOM = { caller: 66 * MIB, process: 96 * MIB }
/** A body as small as a usual save is never refused for what others have sent. */
const SMALL_BYTES = 32 * 1024

const inUse = { process: 0, callers: new Map<string, number>() }

/** What one request's body, and what it names, take of the memory that all requests under way may have. */
export class MemoryBudget {
  private bytes = 0

  constructor(private readonly caller: string) {}

  take(bytes: number): void {
    const own = (inUse.callers.get(this.caller) ?? 0) + bytes
    // A request by itself is bounded by the other limits, and trying it again would not help.
    const alone = this.bytes + bytes
    if (own > Math.max(ROOM.caller, alone))
      throw new Problem('rate-limited', 'You have too many large requests under way. Wait for one to end.')
    if (inUse.process + bytes > Math.max(ROOM.process, alone) && alone > SMALL_BYTES)
      throw new Problem('rate-limited', 'Too many large requests are under way. Try again shortly.')
    inUse.callers.set(this.caller, own)
    inUse.process += bytes
    this.bytes += bytes
  }

  release(): void {
    const rest = (inUse.callers.get(this.caller) ?? 0) - this.bytes
    if (rest > 0) inUse.callers.set(this.caller, rest)
    else inUse.callers.delete(this.caller)
    inUse.process -= this.bytes
    this.bytes = 0
  }
}
