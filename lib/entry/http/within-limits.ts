import type { Caller } from '@/lib/domain/access/caller'
import { serving } from '@/lib/entry/server/process'
import { limitRead } from '@/lib/entry/server/read-limit'
import { MemoryBudget } from './memory-budget'

/** Answers a request within its caller's share of the process. An answer takes memory until it has been sent. */
export async function withinLimits(
  caller: Caller | undefined,
  isRead: boolean,
  respond: (budget: MemoryBudget) => Promise<Response>,
): Promise<Response> {
  const { responses } = serving()
  const [budget, sent] = [new MemoryBudget(caller?.id ?? ''), responses.closed()]
  const unlessGone = async (): Promise<Response> =>
    responses.isAbandoned() ? new Response(null, { status: 499 }) : respond(budget)
  try {
    return await (caller && isRead ? limitRead(caller, sent, unlessGone) : respond(budget))
  } finally {
    void sent.then(() => budget.release())
  }
}
