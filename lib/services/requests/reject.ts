import { eventMessage } from '@/lib/adapters/records/history'
import type { ChangeRequest } from '@/lib/contract/schemas/request'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { requestMessage } from './messages'
import { reviewed, updateRequest, type ReviewInput } from './update'
import { changesOf, connectorKeyOf } from './view'

export function rejectRequest(
  app: App,
  caller: Caller,
  id: string,
  given: Required<ReviewInput>,
): Promise<ChangeRequest> {
  return updateRequest(app, caller, id, (open) => {
    const request = reviewed(caller, open, false, given)
    // An amendment replaces what the request holds, so the event keeps what was rejected.
    const rejected = open.kind === 'offsets' ? { offsets: open.offsets } : { changes: changesOf(app, open) }
    const step = { ...connectorKeyOf(open), team: open.team, action: 'reject', actor: caller, request: id }
    const event = { ...step, ...rejected, comment: given.comment }
    return { request, messages: [requestMessage(app, request), eventMessage(app.topics.history, event)] }
  })
}
