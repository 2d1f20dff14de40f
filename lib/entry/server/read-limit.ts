import pLimit, { type LimitFunction } from 'p-limit'
import { Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'

/** A page of a list can have 4 MiB, and takes a few times that until it is sent. */
const AT_ONCE = 8
const MAX_WAITING = 500

const callers = new Map<string, { limit: LimitFunction; reads: number }>()

/** Runs a read once the caller has few enough under way. It counts until it has ended, and its answer is `sent`. */
export async function limitRead<Result>(
  { id }: Pick<Caller, 'id'>,
  sent: Promise<void>,
  read: () => Promise<Result>,
): Promise<Result> {
  const own = callers.get(id) ?? { limit: pLimit(AT_ONCE), reads: 0 }
  if (own.reads === AT_ONCE + MAX_WAITING)
    throw new Problem(
      'rate-limited',
      `You have ${MAX_WAITING} reads waiting. Send fewer at once, and read each answer.`,
    )
  callers.set(id, own)
  own.reads++
  return new Promise((resolve, reject) => {
    void own.limit(async () => {
      await read().then(resolve, reject)
      await sent
      if (--own.reads === 0) callers.delete(id)
    })
  })
}
