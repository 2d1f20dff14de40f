import pLimit, { type LimitFunction } from 'p-limit'
import { notAttempted, Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { isStoreError } from '@/prisma-free-state/errors'

const AT_ONCE = 3
const MAX_WAITING = 24
/** A caller's reads run one after another, so that nobody takes every turn. */
const MAX_PER_CALLER = 6

const queues = new WeakMap<App, { all: LimitFunction; callers: Map<string, { turn: LimitFunction; reads: number }> }>()

/** Runs a read of records, with its decoding, when it is this caller's turn in this process. */
export async function limitReads<Result>(app: App, caller: Caller, read: () => Promise<Result>): Promise<Result> {
  if (!queues.has(app)) queues.set(app, { all: pLimit(AT_ONCE), callers: new Map() })
  const { all, callers } = queues.get(app)!
  const own = callers.get(caller.id) ?? { turn: pLimit(1), reads: 0 }
  if (own.reads >= MAX_PER_CALLER)
    throw new Problem('rate-limited', `You have ${MAX_PER_CALLER} reads of records under way. Wait for one to end.`)
  if (all.pendingCount >= MAX_WAITING)
    throw new Problem('rate-limited', 'Too many are reading records. Try again shortly.')
  callers.set(caller.id, own)
  own.reads++
  try {
    return await own.turn(() => all(read))
  } catch (error) {
    throw isStoreError(error, 'unavailable') ? notAttempted(`${error.message}.`) : error
  } finally {
    if (--own.reads === 0) callers.delete(caller.id)
  }
}
