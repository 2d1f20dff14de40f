import { isDeepStrictEqual } from 'node:util'
import type { ConnectClient } from '@/lib/adapters/connect/client'
import { isConnectError, isTurnedAway } from '@/lib/adapters/connect/errors'
import type { ConnectRoot } from '@/lib/adapters/connect/schemas'
import { oneAtATime, pause, within } from '@/lib/base/time'
import { ABSENT, type Actual } from '@/lib/domain/connector/actual'
import { isRunName } from '@/lib/domain/connector/names'
import { Lister, type Listing } from './lister'

/** `/health` queues behind Connect's writes. A pass waits this long for it, and then goes by its last answer. */
const HEALTH_WAIT_MS = 500
const ROOT_TIMEOUT_MS = 8000
const PROBE_MS = 200
/** Connect counts as away after this many failed passes in a row, or after two that took this long. */
const AWAY = { passes: 3, ms: 10_000 }
/** Another Connect worker than the one that took a write may store a moment to list it. */
const READ_LAG_MS = 500
const UNHEALTHY = 'Kafka Connect fails its health check: it is starting, stuck, or cut off from its broker.'

/**
 * Holds what Connect has, so that a pass costs four calls however many connectors there are. It reports a name as
 * absent only if a healthy Connect has listed without it, since a Connect that is starting lists nothing. After a failed
 * pass every name is unknown. What a step has `set` overrides the listing until a later listing must include it.
 */
export class ConnectCache {
  root?: ConnectRoot
  /** Why Connect cannot be reached or trusted, if so. */
  problem?: string
  /** In epoch milliseconds. */
  lastSeen?: number
  /** The connectors of temporary runs, which nothing else here shows. */
  runNames: string[] = []

  private listing = new Map<string, Actual | undefined>()
  private listed?: Listing
  private readonly lister: Lister
  private failures?: { passes: number; since: number }
  private readonly overrides = new Map<string, { actual: Actual | undefined; until: number }>()
  private healthy = true
  /** The last call for the root or the health failed. */
  private readonly down = { root: false, health: false }

  constructor(
    private readonly connect: ConnectClient,
    private readonly signal: AbortSignal,
  ) {
    this.lister = new Lister(connect, signal)
  }

  /** Resolves to whether any name's `actual`, or Connect's Kafka cluster, may be another than before the call. */
  async refresh(): Promise<boolean> {
    const { listed, failures, root } = this
    const overlaid = this.overrides.size > 0
    await this.poll()
    return (
      overlaid ||
      listed !== this.listed ||
      failures !== this.failures ||
      root?.kafkaClusterId !== this.root?.kafkaClusterId
    )
  }

  private async poll(): Promise<void> {
    const startedAt = performance.now()
    // What was set for single names gives way to this listing, which must then be new throughout.
    const quiet = !this.failures && this.overrides.size === 0
    try {
      const [root, listed] = await Promise.all([
        this.readRoot(),
        this.lister.list({ quiet }),
        within(this.checkHealth(), HEALTH_WAIT_MS),
      ])
      if (!this.healthy) return this.fail(UNHEALTHY, startedAt)

      if (listed !== this.listed) this.store(listed)
      this.root = root
      this.lastSeen = Date.now()
      this.problem = this.failures = undefined
      for (const [name, { until }] of this.overrides)
        if (until < startedAt && !listed.unread.has(name)) this.overrides.delete(name)
    } catch (error) {
      if (!isConnectError(error)) throw error
      this.fail(error.message, startedAt)
      // A worker that is starting may list nothing, so it has to pass a health check before it is believed again.
      if (!isTurnedAway(error.detail)) this.healthy = false
    }
  }

  /** Waits for the next pass. A Connect that is down is probed meanwhile, and its return ends the wait. */
  async waitForNextPass(ms: number): Promise<void> {
    const isDown = (): boolean => this.down.root || this.down.health
    if (!this.failures || !isDown()) return pause(ms, this.signal)

    let over = false
    const probe = async (): Promise<void> => {
      do {
        await pause(PROBE_MS, this.signal)
        if (over) return
        await this.readRoot().then(
          () => this.checkHealth(),
          () => {},
        )
      } while (isDown() && !this.signal.aborted)
    }
    await within(probe(), ms)
    over = true
  }

  /** Whether this name's config is from an earlier pass than the last. */
  hasOldConfig(name: string): boolean {
    return this.lister.keptConfigs && !this.overrides.has(name) && this.listing.has(name)
  }

  get size(): number {
    return this.listing.size
  }

  names(): IterableIterator<string> {
    return this.listing.keys()
  }

  /** The same object for as long as nothing changes. Undefined means unknown. */
  actual(name: string): Actual | undefined {
    if (!this.root || this.failures) return undefined
    const overrides = this.overrides.get(name)
    if (overrides) return overrides.actual
    return this.listing.has(name) ? this.listing.get(name) : ABSENT
  }

  /** Holds until a listing that was asked for later. Undefined follows a write whose outcome is unknown. */
  set(name: string, actual: Actual | undefined): void {
    this.overrides.set(name, { actual, until: performance.now() + READ_LAG_MS })
  }

  private store(listed: Listing): void {
    const listing = new Map<string, Actual | undefined>()
    for (const [name, actual] of listed.actuals) {
      const before = this.listing.get(name)
      listing.set(name, isDeepStrictEqual(before, actual) ? before : actual)
    }
    for (const name of listed.unread) listing.set(name, this.listing.get(name))
    this.runNames = [...listing.keys()].filter(isRunName)
    for (const name of this.runNames) listing.delete(name)
    this.listing = listing
    this.listed = listed
  }

  /** Steps wait from the first failed pass on, but what is published stands until Connect has been away for a while. */
  private fail(reason: string, startedAt: number): void {
    const failures = (this.failures ??= { passes: 0, since: startedAt })
    failures.passes++
    if (failures.passes >= AWAY.passes || (failures.passes > 1 && performance.now() - failures.since > AWAY.ms))
      this.problem = reason
  }

  private async readRoot(): Promise<ConnectRoot> {
    try {
      const root = await this.connect.root({ signal: this.signal, timeoutMs: ROOT_TIMEOUT_MS })
      this.down.root = false
      return root
    } catch (error) {
      this.down.root = true
      throw error
    }
  }

  private readonly checkHealth = oneAtATime(async () => {
    this.healthy = await this.connect.healthy({ signal: this.signal }).catch(() => false)
    this.down.health = !this.healthy
  })
}
