import type { Offsets } from '@/prisma-free-state/kafkajs/topic-client'

/** Longer than Kafka takes to abort the transaction of a dead writer of ours. */
const STUCK_MS = 30_000

/** How far one reading of a log has come. A rebuild starts another. */
export class Progress {
  readonly positions: Offsets = new Map()
  /** From these offsets on, this reading has met every record that was ever stored. */
  readonly cleanedTo: Offsets = new Map()
  private readonly highWatermarks: Offsets = new Map()
  /** True once the replay is complete. */
  replayed = false
  /** Set when the log no longer continues where this reading left off. */
  broken = false
  /** When the broker last confirmed the positions. */
  confirmedAt = Date.now()
  /** How often a position has moved. */
  moves = 0
  private stall: { moves: number; stuckAt: number } | undefined

  constructor(readonly topicId: string | null) {}

  get lag(): number {
    let lag = 0
    for (const [partition, end] of this.highWatermarks) lag += Math.max(0, end - (this.positions.get(partition) ?? 0))
    return lag
  }

  moveTo(partition: number, position: number): void {
    if (position === this.positions.get(partition)) return
    this.positions.set(partition, position)
    this.moves++
  }

  noteEnd(partition: number, highWatermark: number): void {
    this.highWatermarks.set(partition, Math.max(highWatermark, this.highWatermarks.get(partition) ?? 0))
  }

  /** Call after each fetch. True every so often while fetches bring nothing, though the log goes on. */
  becameStuck(now: number): boolean {
    if (this.lag === 0) this.stall = undefined
    else if (this.stall?.moves !== this.moves) this.stall = { moves: this.moves, stuckAt: now + STUCK_MS }
    if (!this.stall || now < this.stall.stuckAt) return false
    this.stall.stuckAt = now + STUCK_MS
    return true
  }

  reached(offsets: Offsets): boolean {
    return [...offsets].every(([partition, offset]) => (this.positions.get(partition) ?? -1) >= offset)
  }
}
