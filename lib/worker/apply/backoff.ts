import type { ConnectError } from '@/lib/adapters/connect/errors'
import type { Declared } from '@/lib/adapters/records/declared'
import type { Config } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import type { BackoffKey } from '@/lib/worker/plan/steps'

const RETRY = { firstMs: 1000, longestMs: 30_000 }
const REJECTED = { firstMs: 30_000, longestMs: 600_000 }
/** Two repairs in a row go at once. A name that needed none for the longest delay starts afresh. */
const REPAIR = { firstMs: 5000, longestMs: 300_000, free: 2 }
/** This many repairs in a row mean that another tool is writing. The margin covers a rival's pass, and our own. */
const CONTEST = { repairs: 3, marginMs: 15_000 }

const delay = ({ firstMs, longestMs }: typeof RETRY, tries: number): number =>
  Math.min(firstMs * 2 ** (tries - 1), longestMs)

interface FailedStep {
  error: ConnectError
  tries: number
  until: number
  /** What the failed step was for. */
  declared: Declared
}

const configOf = (declared: Declared): Config => (declared.kind === 'live' ? declared.config : {})

function stillWanted(backoffKey: BackoffKey, then: Declared, now: Declared): boolean {
  if (then.kind !== now.kind) return false
  if (backoffKey === 'config') return sameConfig(configOf(then), configOf(now))
  return then.kind !== 'live' || now.kind !== 'live' || then.record.stateRevision === now.record.stateRevision
}

/**
 * Says when one name's failed steps and repeated repairs may be tried again. Each group of steps has its own delay, which
 * doubles, so that neither a bad config nor a rival tool makes the worker call Connect in a tight loop.
 */
export class Backoff {
  private readonly failures = new Map<BackoffKey, FailedStep>()
  private repairs = { count: 0, until: 0 }

  failed(backoffKey: BackoffKey, declared: Declared, error: ConnectError, now: number): void {
    const earlier = this.failures.get(backoffKey)
    const tries = earlier?.error.code === error.code ? earlier.tries + 1 : 1
    const until = now + delay(error.code === 'rejected' ? REJECTED : RETRY, tries)
    this.failures.set(backoffKey, { error, tries, until, declared })
  }

  succeeded(backoffKey: BackoffKey): void {
    this.failures.delete(backoffKey)
  }

  repaired(now: number): void {
    const count = now - this.repairs.until > REPAIR.longestMs ? 1 : this.repairs.count + 1
    this.repairs = { count, until: now + (count < REPAIR.free ? 0 : delay(REPAIR, count - REPAIR.free + 1)) }
  }

  /**
   * If something keeps undoing the repairs: how long after the last one it has to stay away to count as gone. Another
   * Patchbay backs off as this one does, and may be one repair ahead.
   */
  contestedFor(): number | undefined {
    const { count } = this.repairs
    return count < CONTEST.repairs ? undefined : delay(REPAIR, count - REPAIR.free + 2) + CONTEST.marginMs
  }

  /** Forgets the failures of steps that the registry has stopped asking for: a corrected config is tried at once. */
  forgetObsolete(declared: Declared): void {
    for (const [backoffKey, failure] of this.failures)
      if (!stillWanted(backoffKey, failure.declared, declared)) this.failures.delete(backoffKey)
  }

  deferred(now: number): BackoffKey[] {
    return this.waits(now).map(([backoffKey]) => backoffKey)
  }

  /** When the next wait ends, if there is one. */
  nextTry(now: number): number | undefined {
    const ends = this.waits(now).map(([, until]) => until)
    return ends.length > 0 ? Math.min(...ends) : undefined
  }

  /** The error that explains why a step is waiting. */
  cause(now: number): ConnectError | undefined {
    return [...this.failures].find(([backoffKey, { until }]) => backoffKey !== 'restart' && until > now)?.[1].error
  }

  private waits(now: number): [BackoffKey, number][] {
    const failures = [...this.failures].map(([backoffKey, { until }]): [BackoffKey, number] => [backoffKey, until])
    return [...failures, ['repair', this.repairs.until] as [BackoffKey, number]].filter(([, until]) => until > now)
  }
}
