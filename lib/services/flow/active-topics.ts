import pLimit from 'p-limit'
import type { ConnectClient } from '@/lib/adapters/connect/client'

const FRESH_MS = 60_000
const CALL_MS = 2000
const CALLS_AT_ONCE = 6

/** The topics that Connect has seen its connectors use, asked for on demand and at most once a minute each. */
export class ActiveTopics {
  private readonly answers = new Map<string, { at: number; topics: Promise<string[] | undefined> }>()
  private readonly limit = pLimit(CALLS_AT_ONCE)

  constructor(private readonly connect: ConnectClient) {}

  /** Undefined if Connect does not say, as when topic tracking is off. */
  of(name: string): Promise<string[] | undefined> {
    const now = Date.now()
    for (const [other, { at }] of this.answers) {
      if (now - at < FRESH_MS) break
      this.answers.delete(other)
    }
    if (!this.answers.has(name)) {
      const topics = this.limit(() => this.connect.activeTopics(name, { timeoutMs: CALL_MS })).catch(() => undefined)
      this.answers.set(name, { at: now, topics })
    }
    return this.answers.get(name)!.topics
  }
}
