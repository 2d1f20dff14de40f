import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import type { ConnectClient } from '@/lib/connect/client'
import { isConnectError } from '@/lib/connect/errors'
import type { ConnectRoot } from '@/lib/connect/schemas'
import { ABSENT, type Actual } from './facts'

/** `/health` queues behind Connect's writes. A pass waits this long for it, and then goes by its last answer. */
const HEALTH_WAIT_MS = 500
const LIST_TIMEOUT_MS = 15_000
/** Another Connect worker than the one that took a write may take a moment to list it. */
const READ_LAG_MS = 500
const UNHEALTHY = 'Kafka Connect fails its health check: it is starting, stuck, or cut off from its broker.'

/** What Connect has: a listing per pass, in four calls, overlaid with what we have learnt of single names since. */
export class Survey {
  root?: ConnectRoot
  /** Why Connect's word cannot be had or trusted, if so. */
  problem?: string
  /** In epoch milliseconds. */
  lastSeen?: number

  private listing = new Map<string, Actual>()
  private readonly learnt = new Map<string, { actual: Actual | undefined; until: number }>()
  private healthy = true
  private healthCheck?: Promise<void>

  constructor(
    private readonly connect: ConnectClient,
    private readonly signal: AbortSignal,
  ) {}

  async refresh(): Promise<void> {
    const options = { signal: this.signal, timeoutMs: LIST_TIMEOUT_MS }
    const startedAt = performance.now()
    try {
      const [root, configs, statuses] = await Promise.all([
        this.connect.root(options),
        this.connect.configs(options),
        this.connect.statuses(options),
        Promise.race([this.checkHealth(), sleep(HEALTH_WAIT_MS)]),
      ])
      this.problem = this.healthy ? undefined : UNHEALTHY
      if (this.problem) return

      const listing = new Map<string, Actual>()
      for (const [name, config] of configs) {
        const actual = { exists: true, config: config ?? undefined, status: statuses.get(name) ?? undefined }
        const before = this.listing.get(name)
        listing.set(name, before && isDeepStrictEqual(before, actual) ? before : actual)
      }
      this.listing = listing
      this.root = root
      this.lastSeen = Date.now()
      for (const [name, { until }] of this.learnt) if (until < startedAt) this.learnt.delete(name)
    } catch (error) {
      if (!isConnectError(error)) throw error
      this.problem = error.message
      // A worker that is starting may list nothing, so it has to pass a health check before it is believed again.
      this.healthy = false
    }
  }

  names(): IterableIterator<string> {
    return this.listing.keys()
  }

  /** The same object for as long as nothing changes. Undefined means unknown. */
  actual(name: string): Actual | undefined {
    if (!this.root || this.problem) return undefined
    const learnt = this.learnt.get(name)
    return learnt ? learnt.actual : (this.listing.get(name) ?? ABSENT)
  }

  /** Holds until a listing that was asked for later. Undefined follows a write whose outcome is unknown. */
  learn(name: string, actual: Actual | undefined): void {
    this.learnt.set(name, { actual, until: performance.now() + READ_LAG_MS })
  }

  private checkHealth(): Promise<void> {
    return (this.healthCheck ??= this.connect
      .healthy({ signal: this.signal })
      .catch(() => false)
      .then((healthy) => {
        this.healthy = healthy
        this.healthCheck = undefined
      }))
  }
}
