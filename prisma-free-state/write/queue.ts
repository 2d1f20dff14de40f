import pTimeout from 'p-timeout'
import { unavailable } from '@/prisma-free-state/errors'
import type { Message } from '@/prisma-free-state/records'
import type { PendingCommit } from './commit-tracker'
import type { Write } from './types'

const DEADLINE_MS = 11_000
/** Half of Kafka's default `max.message.bytes`, which limits a record batch as a whole. */
export const BATCH_BYTES = 512 * 1024
const RECORD_OVERHEAD = 32

export interface QueuedWrite {
  readonly write: Write
  readonly bytes: number
  /** The messages that are not known to be committed. */
  unsent: Message[]
  /** Set while the first `count` of those may or may not be in the log. */
  inDoubt?: { commit: PendingCommit; count: number }
  /** Set once a transaction that it shared was refused for its size. */
  alone?: boolean
  /** Answers the caller and leaves the queue. Only the first call counts. */
  resolve(): void
  reject(error: unknown): void
}

function sizeOf({ key, value, headers = {} }: Message): number {
  const parts = [key, value ?? '', ...Object.entries(headers).flat()]
  return parts.reduce((bytes: number, part) => bytes + Buffer.byteLength(part), RECORD_OVERHEAD)
}

/** Splits messages into runs that each fit a batch. */
export function inBatches(messages: Message[]): Message[][] {
  const batches: Message[][] = []
  let room = 0
  for (const message of messages) {
    const bytes = sizeOf(message)
    if (bytes > room) {
      batches.push([])
      room = BATCH_BYTES
    }
    batches.at(-1)!.push(message)
    room -= bytes
  }
  return batches
}

/** The queue holds the writes that wait for an answer, oldest first, and answers each by its deadline at the latest. */
export class WriteQueue {
  readonly waiting = new Set<QueuedWrite>()
  /** Why the last try failed, for the message of a write that runs out of time. */
  failure: unknown

  constructor(private readonly onExpiry: (queued: QueuedWrite) => void) {}

  add(write: Write): Promise<void> {
    let queued: QueuedWrite
    const answer = new Promise<void>((resolve, reject) => {
      queued = {
        write,
        bytes: write.messages.reduce((bytes, message) => bytes + sizeOf(message), 0),
        unsent: write.messages,
        resolve: () => void (this.waiting.delete(queued) && resolve()),
        reject: (error) => void (this.waiting.delete(queued) && reject(error)),
      }
      this.waiting.add(queued)
    })
    const fallback = (): Promise<void> => {
      queued.reject(unavailable('Kafka did not confirm the write in time', this.failure))
      this.onExpiry(queued)
      return answer
    }
    return pTimeout(answer, { milliseconds: DEADLINE_MS, fallback })
  }

  /**
   * The oldest writes that can go together: one per lock, within the size limit, and with their conditions checked.
   * A write whose check throws is rejected here. One that is passed over keeps its place ahead of its locks' later writes.
   */
  nextBatch(): QueuedWrite[] {
    const batch: QueuedWrite[] = []
    const held = new Set<string>()
    let bytes = 0
    for (const queued of this.waiting) {
      const { write } = queued
      if (!write.locks.some((lock) => held.has(lock))) {
        if (batch[0] && (batch[0].alone || queued.alone || bytes + queued.bytes > BATCH_BYTES)) break
        if (!passesCheck(queued)) continue
        batch.push(queued)
        bytes += queued.bytes
      }
      for (const lock of write.locks) held.add(lock)
    }
    return batch
  }
}

function passesCheck({ write, unsent, reject }: QueuedWrite): boolean {
  // Without transactions a write can be half stored. It has won by then, and would only collide with itself.
  if (unsent.length < write.messages.length) return true
  try {
    write.check()
    return true
  } catch (error) {
    reject(error)
    return false
  }
}
