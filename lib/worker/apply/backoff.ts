import type { ConnectError } from '@/lib/adapters/connect/errors'
import type { Declared } from '@/lib/adapters/records/declared'
import type { Config } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import type { Concern } from '@/lib/worker/plan/facts'

const RETRY = { firstMs: 1000, longestMs: 30_000 }
const REJECTED = { firstMs: 30_000, longestMs: 600_000 }
/** Two repairs in a row go at once. A name that needed none for the longest delay starts afresh. */
const REPAIR = { firstMs: 5000, longestMs: 300_000, free: 2 }
/** So many repairs in a row are no slip of the hand. The margin covers a rival's pass, and our own. */
const CONTEST = { repairs: 3, marginMs: 15_000 }

const delay = ({ firstMs, longestMs }: typeof RETRY, tries: number): number =>
  Math.min(firstMs * 2 ** (tries - 1), longestMs)

interface Setback {
  error: ConnectError
  tries: number
  until: number
  /** What the failed step was for. */
  declared: Declared
}

const configOf = (declared: Declared): Config => (declared.kind === 'live' ? declared.config : {})

function stillWanted(concern: Concern, then: Declared, now: Declared): boolean {
  if (then.kind !== now.kind) return false
  if (concern === 'config') return sameConfig(configOf(then), configOf(now))
  return then.kind !== 'live' || now.kind !== 'live' || then.record.stateRevision === now.record.stateRevision
}

/** One name's failed steps and recent repairs, and when each may be tried again. */
export class Setbacks {
  private readonly failures = new Map<Concern, Setback>()
  private repairs = { count: 0, until: 0 }

  failed(concern: Concern, declared: Declared, error: ConnectError, now: number): void {
    const earlier = this.failures.get(concern)
    const tries = earlier?.error.code === error.code ? earlier.tries + 1 : 1
    const until = now + delay(error.code === 'rejected' ? REJECTED : RETRY, tries)
    this.failures.set(concern, { error, tries, until, declared })
  }

  succeeded(concern: Concern): void {
    this.failures.delete(concern)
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
  review(declared: Declared): void {
    for (const [concern, setback] of this.failures)
      if (!stillWanted(concern, setback.declared, declared)) this.failures.delete(concern)
  }

  deferred(now: number): Concern[] {
    return this.waits(now).map(([concern]) => concern)
  }

  /** When the next wait ends, if there is one. */
  nextTry(now: number): number | undefined {
    const ends = this.waits(now).map(([, until]) => until)
    return ends.length > 0 ? Math.min(...ends) : undefined
  }

  /** The error that explains why a step is waiting. */
  cause(now: number): ConnectError | undefined {
    return [...this.failures].find(([concern, { until }]) => concern !== 'restart' && until > now)?.[1].error
  }

  private waits(now: number): [Concern, number][] {
    const failures = [...this.failures].map(([concern, { until }]): [Concern, number] => [concern, until])
    return [...failures, ['repair', this.repairs.until] as [Concern, number]].filter(([, until]) => until > now)
  }
}
