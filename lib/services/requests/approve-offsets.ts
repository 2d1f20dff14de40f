import { eventMessage } from '@/lib/adapters/records/history'
import { openPlan, RETIRED_KEY } from '@/lib/adapters/records/offsets'
import type { OffsetsRequest } from '@/lib/adapters/records/request'
import { Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { applyPlan, earlierOffsetsEvent, stoppedOffsets } from '@/lib/services/offsets/apply'
import { requireInRange } from '@/lib/services/offsets/ranges'
import { keepSkipped } from '@/lib/services/offsets/skipped'
import { versionOf } from '@/lib/services/offsets/view'
import type { Current, EventNotes } from '@/lib/services/write/commit'
import type { Message } from '@/prisma-free-state/types'
import { requestMessage, withStatus } from './messages'
import { updateRequest } from './update'

/**
 * Connect is in no transaction of ours. So the approval is committed first, which lets only one approver through,
 * and `apply` follows. If Connect does not confirm, the request is open again.
 */
export async function approvedOffsets(
  app: App,
  { author, approver }: Record<'author' | 'approver', Caller>,
  current: Current,
  open: OffsetsRequest,
  notes: EventNotes,
): Promise<{ messages: Message[]; apply: () => Promise<void> }> {
  const plan = openPlan(app.keyring, current.connectorKey, open.offsets)
  if (!plan) throw new Problem('conflict', RETIRED_KEY)
  if ((await versionOf(app, await stoppedOffsets(app, current))) !== (await versionOf(app, plan.before)))
    throw new Problem('conflict', 'The offsets have changed since this request was made. Its author has to ask again.')
  await requireInRange(app, current.connector!, plan)
  if (plan.skipped?.kept) await keepSkipped(app, author, current.connector!, plan)

  const reopen = (): Promise<unknown> =>
    updateRequest(app, approver, open.id, (approved) => {
      const request = withStatus(approved, { status: 'open', verdict: open.verdict })
      return { request, messages: [requestMessage(app, request)] }
    })
  const apply = (): Promise<void> =>
    applyPlan(app, approver, current, plan).catch(async (error: unknown) => {
      await reopen().catch(() => app.log.warn({ request: open.id }, 'a request that was not applied stays approved'))
      throw error
    })
  return { messages: [eventMessage(app.topics.history, earlierOffsetsEvent(app, author, current, plan, notes))], apply }
}
