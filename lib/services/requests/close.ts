import { eventMessage } from '@/lib/adapters/records/history'
import type { StoredRequest } from '@/lib/adapters/records/request'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { clusterOf, type App } from '@/lib/services/app'
import type { Boundary } from '@/lib/services/history/request-history'
import type { Message } from '@/prisma-free-state/types'
import { requestMessage, withStatus } from './messages'
import { isActive, requestsAt } from './stored'

/** A request ends with its connector, so that it never applies to another one of the same name. */

type Person = Pick<Caller, 'id' | 'name'>

const ENDINGS: Record<Boundary, string> = {
  delete: 'was deleted',
  release: 'was released',
  'outside-delete': 'was deleted by an outside tombstone',
  create: 'was deleted and created again',
}

const reasonFor = ({ name }: ConnectorKey, end: Boundary): string =>
  `${name} ${ENDINGS[end]} after this request was made.`

/** Why history says that the request's connector is gone, if it does. */
export function endedReason(app: App, request: StoredRequest): string | null {
  const end = app.history.log.requests.endOf(request, clusterOf(app, request.cluster).settings.review)
  return end ? reasonFor(request, end) : null
}

/** It is stored as withdrawn, which every release can read. */
export function closingMessages(app: App, caller: Person | null, active: StoredRequest, reason: string): Message[] {
  const { cluster, name, team, id } = active
  const event = { cluster, name, team, action: 'close-request', request: id, actor: caller, comment: reason }
  return [
    requestMessage(app, { ...withStatus(active, { status: 'withdrawn' }), closedBecause: reason }),
    eventMessage(app.topics.history, event),
  ]
}

/** Closes the name's requests along with its deletion or release, but for the one that is being `approved`. */
export function closeRequests(
  app: App,
  caller: Person,
  connectorKey: ConnectorKey,
  order: 'delete' | 'release',
  approved?: string,
): Message[] {
  return requestsAt(app, connectorKey)
    .filter((request) => isActive(request) && request.id !== approved)
    .flatMap((request) => closingMessages(app, caller, request, reasonFor(connectorKey, order)))
}
