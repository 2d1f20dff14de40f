import type { HeldWrite } from '@/lib/contract/schemas/held-write'
import type { ChangeRequest, RequestStatus, RequestSummary } from '@/lib/contract/schemas/request'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import { requestOf, requestsAt, requireRequest, shownRequests } from './stored'
import { requestView, summarise } from './view'

export interface RequestQuery {
  status?: RequestStatus
  cluster?: string
  name?: string
  /** Only the caller's own. */
  mine?: boolean
  limit?: number
  offset?: number
}

export interface RequestPage {
  items: RequestSummary[]
  total: number
  /** How many each status would show, given the other filters. */
  counts: Record<RequestStatus, number>
  /** The outside writes that wait for an admin. They are no requests, so `total` and `counts` leave them out. */
  held: HeldWrite[]
}

/** Anyone signed in may read requests, as they may the registry. The latest change comes first. */
export function listRequests(app: App, caller: Caller, query: RequestQuery): RequestPage {
  const { status, cluster, name, mine, limit = 100, offset = 0 } = query
  const isAsked = (each: ConnectorKey): boolean =>
    (cluster ?? each.cluster) === each.cluster && (name ?? each.name) === each.name
  const matching = shownRequests(app).filter((each) => isAsked(each) && (!mine || each.author.id === caller.id))
  const held = mine ? [] : app.views.held.list().filter(isAsked)
  const counts = { open: 0, rejected: 0, approved: 0, withdrawn: 0 }
  for (const each of matching) counts[each.status]++
  const all = matching.filter((each) => (status ?? each.status) === each.status)
  all.sort((a, b) => b.updatedAt - a.updatedAt || a.id.localeCompare(b.id))
  return { items: all.slice(offset, offset + limit).map(summarise), total: all.length, counts, held }
}

export async function findRequest(app: App, caller: Caller, id: string): Promise<ChangeRequest | undefined> {
  const request = requestOf(app, id)
  return request && requestView(app, caller, request)
}

export const getRequest = (app: App, caller: Caller, id: string): Promise<ChangeRequest> =>
  requestView(app, caller, requireRequest(app, id))

/** What a connector's page shows: the open requests, and the caller's own that have come back rejected. */
export function waitingRequests(app: App, caller: Caller, connectorKey: ConnectorKey): RequestSummary[] {
  return requestsAt(app, connectorKey)
    .filter(({ status, author }) => status === 'open' || (status === 'rejected' && author.id === caller.id))
    .map(summarise)
}
