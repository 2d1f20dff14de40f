import { unavailable } from '@/prisma-free-state/errors'
import type { Message } from '@/prisma-free-state/records'
import type { Write } from './types'
import type { Doubt } from './commit-tracker'

const DEADLINE_MS = 11_000
/** Half of Kafka's default `max.message.bytes`, which limits a record batch as a whole. */
export const BATCH_BYTES = 512 * 1024
const RECORD_OVERHEAD = 32

export interface Pending {
  readonly write: Write
  readonly bytes: number
  /** The messages that are not known to be committed. */
  unsent: Message[]
  /** Set while the first `count` of those may or may not be in the log. */
  inDoubt?: { doubt: Doubt; count: number }
  /** Set once a transaction that it shared was refused for its size. */
  alone?: boolean
  /** Answers the caller and leaves the queue. Only the first call counts. */
  resolve(): void
  reject(error: unknown): void
}

export function sizeOf({ key, value, headers = {} }: Message): number {
  const parts = [key, value ?? '', ...Object.entries(headers).flat()]
  return parts.reduce((bytes: number, part) => bytes + Buffer.byteLength(part), RECORD_OVERHEAD)
}

/** The writes that wait for an answer, oldest first. */
export class WriteQueue {
  readonly waiting = new Set<Pending>()
  /** Why the last try failed, for the message of a write that runs out of time. */
  failure: unknown

  constructor(private readonly onExpiry: (pending: Pending) => void) {}

  add(write: Write): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(deadline)
        this.waiting.delete(pending)
      }
      const pending: Pending = {
        write,
        bytes: write.messages.reduce((bytes, message) => bytes + sizeOf(message), 0),
        unsent: write.messages,
        resolve() {
          leave()
          resolve()
        },
        reject(error) {
          leave()
          reject(error)
        },
      }
      const deadline = setTimeout(() => {
        pending.reject(unavailable('Kafka did not confirm the write in time', this.failure))
        this.onExpiry(pending)
      }, DEADLINE_MS)
      this.waiting.add(pending)
    })
  }

  /**
   * The oldest writes that can go together: one per lock, within the size limit, and with their conditions checked.
   * A write whose check throws is rejected here. One that is passed over keeps its place ahead of its locks' later writes.
   */
  nextBatch(): Pending[] {
    const batch: Pending[] = []
    const held = new Set<string>()
    let bytes = 0
    for (const pending of this.waiting) {
      const { write } = pending
      if (!write.locks.some((lock) => held.has(lock))) {
        if (batch[0] && (batch[0].alone || pending.alone || bytes + pending.bytes > BATCH_BYTES)) break
        if (!passesCheck(pending)) continue
        batch.push(pending)
        bytes += pending.bytes
      }
      for (const lock of write.locks) held.add(lock)
    }
    return batch
  }
}

function passesCheck({ write, unsent, reject }: Pending): boolean {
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
