import type { StoredRequest } from '@/lib/adapters/records/request'
import { Problem, refuseIf } from '@/lib/base/problem'
import type { ChangeRequest } from '@/lib/contract/schemas/request'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { catchUp, change, commitAll, type Current, type Decided } from '@/lib/services/write/commit'
import { personOf, withStatus } from './messages'
import { requestOf, requestsUnchanged, requireRequest } from './stored'
import { connectorKeyOf, requestView, reviewRefusal } from './view'

export interface ReviewInput {
  /** The request's revision that the reviewer saw. */
  revision: string
  comment?: string
}

export interface RequestUpdate extends Pick<Decided, 'messages' | 'quota' | 'holds' | 'requireRoom'> {
  request: StoredRequest
  /** What follows the commit, outside Kafka. */
  apply?: () => Promise<void>
}

/** Commits what `decide` makes of a request, if both the request and its connector are still as they were read. */
export async function updateRequest(
  app: App,
  caller: Caller,
  id: string,
  decide: (request: StoredRequest, current: Current) => RequestUpdate | Promise<RequestUpdate>,
): Promise<ChangeRequest> {
  // Another replica may have written it a moment ago. Catching up on any cluster reads control to its end.
  if (!requestOf(app, id)) await catchUp(app, [...app.clusters.values()][0]!)
  const connectorKey = connectorKeyOf(requireRequest(app, id))
  return change(app, connectorKey, async (current) => {
    const unchanged = requestsUnchanged(app, connectorKey)
    const { request, messages, quota, holds, requireRoom, apply } = await decide(requireRequest(app, id), current)
    await commitAll(app, [{ current, messages, holds: () => unchanged() && holds?.() !== false, quota, requireRoom }])
    await apply?.()
    return requestView(app, caller, request)
  })
}

export function closedAlready({ status, closedBecause }: StoredRequest): Problem {
  const detail = closedBecause ? `This request is closed: ${closedBecause}` : `This request has already been ${status}.`
  return new Problem('conflict', detail)
}

/** The request as approved or rejected by this caller. Throws if they cannot review it. */
export function reviewed(caller: Caller, request: StoredRequest, approved: boolean, given: ReviewInput): StoredRequest {
  refuseIf('forbidden', reviewRefusal(caller, request))
  if (request.status !== 'open') throw closedAlready(request)
  if (request.revision !== given.revision) {
    throw new Problem('stale', `${request.author.name} has amended this request since you read it. Read it again.`)
  }
  const verdict = { approved, by: personOf(caller), at: Date.now(), comment: given.comment }
  return withStatus(request, { status: approved ? 'approved' : 'rejected', verdict })
}
