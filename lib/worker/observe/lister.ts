import pLimit from 'p-limit'
import type { ConnectClient } from '@/lib/adapters/connect/client'
import { isBreakage, isConnectError, type ConnectError } from '@/lib/adapters/connect/errors'
import type { Actual } from '@/lib/domain/connector/actual'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorStatus } from '@/lib/domain/connector/health'

const LIST_TIMEOUT_MS = 15_000
/**
 * Configs are most of a listing. While nothing else moves, they are kept this long for each connector.
 * With 10,000 connectors, a pass then takes 4 ms of CPU instead of 66 ms, and Connect sends 11 MB less.
 */
const CONFIGS_KEPT_MS = 3
/** A pass reads at most this many names singly, so many at once, and starts on none after `forMs`. */
const SINGLY = { names: 100, concurrency: 8, forMs: 3000, timeoutMs: 5000 }

export interface Listing {
  actuals: ReadonlyMap<string, Actual>
  /** Names that exist, of which this pass has read nothing more. */
  unread: Set<string>
}

/** Each is missing if Connect fails on that list as a whole. */
interface Expanded {
  configs?: ReadonlyMap<string, Config | null>
  statuses?: ReadonlyMap<string, ConnectorStatus | null>
}

function unlessBroken(error: unknown): undefined {
  if (!isBreakage(error)) throw error
}

/**
 * Lists a cluster in two calls. One connector can break an expanded list, as when its plugin has been removed. Then
 * the names are read singly, those first that have waited longest.
 */
export class Lister {
  /** Whether the last listing has the configs of an earlier pass. */
  keptConfigs = false
  private configsDueAt = 0
  private triedAt = new Map<string, number>()
  private last?: Expanded & { listing: Listing }

  constructor(
    private readonly connect: ConnectClient,
    private readonly signal: AbortSignal,
  ) {}

  /** Resolves to the same object for as long as Connect's two lists stay the same. If `quiet`, it may go by the statuses alone. */
  async list({ quiet }: { quiet: boolean }): Promise<Listing> {
    const options = { signal: this.signal, timeoutMs: LIST_TIMEOUT_MS }
    const askedAt = performance.now()
    const asking = this.connect.statuses(options).catch(unlessBroken)
    if (quiet && this.last && askedAt < this.configsDueAt && (await asking) === this.last.statuses) {
      this.keptConfigs = true
      return this.last.listing
    }

    this.configsDueAt = 0
    const [configs, statuses] = await Promise.all([this.connect.configs(options).catch(unlessBroken), asking])
    this.keptConfigs = false
    if (!configs || !statuses) return this.listSingly(await this.connect.names(options), { configs, statuses })
    this.configsDueAt = askedAt + configs.size * CONFIGS_KEPT_MS
    if (configs === this.last?.configs && statuses === this.last.statuses) return this.last.listing

    const actuals = new Map<string, Actual>()
    for (const [name, config] of configs)
      actuals.set(name, { exists: true, config: config ?? undefined, status: statuses.get(name) ?? undefined })
    this.last = { configs, statuses, listing: { actuals, unread: new Set() } }
    return this.last.listing
  }

  private async listSingly(names: string[], expanded: Expanded): Promise<Listing> {
    const triedAt = (this.triedAt = new Map(names.map((name) => [name, this.triedAt.get(name) ?? 0])))
    const due = names.toSorted((a, b) => triedAt.get(a)! - triedAt.get(b)!).slice(0, SINGLY.names)
    const deadline = performance.now() + SINGLY.forMs
    const actuals = new Map<string, Actual>()
    let failure: ConnectError | undefined

    const read = async (name: string): Promise<void> => {
      if (performance.now() > deadline) return
      triedAt.set(name, performance.now())
      try {
        actuals.set(name, await this.readOne(name, expanded))
      } catch (error) {
        if (!isConnectError(error)) throw error
        if (error.code !== 'absent') failure = error
      }
    }
    const limit = pLimit(SINGLY.concurrency)
    await Promise.all(due.map((name) => limit(read, name)))
    if (failure && actuals.size === 0) throw failure
    return { actuals, unread: new Set(names.filter((name) => !actuals.has(name))) }
  }

  private async readOne(name: string, { configs, statuses }: Expanded): Promise<Actual> {
    const options = { signal: this.signal, timeoutMs: SINGLY.timeoutMs }
    let broken: string | undefined
    const mark = (error: unknown): undefined => {
      const noStatusYet = isConnectError(error, 'retry') && error.status === 404
      if (noStatusYet) return
      if (!isBreakage(error)) throw error
      broken = error.message
    }
    const config = configs ? configs.get(name) : await this.connect.config(name, options).catch(mark)
    const status = statuses ? statuses.get(name) : await this.connect.status(name, options).catch(mark)
    return { exists: true, config: config ?? undefined, status: status ?? undefined, ...(broken && { broken }) }
  }
}
