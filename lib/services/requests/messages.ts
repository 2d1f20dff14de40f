import { eventMessage } from '@/lib/adapters/records/history'
import { requestKey, type StoredRequest } from '@/lib/adapters/records/request'
import { FORMAT, randomId } from '@/lib/adapters/records/revision'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { sealed, type Current, type Decided } from '@/lib/services/write/commit'
import type { Message } from '@/prisma-free-state/types'
import { requireRequestRoom } from './room'
import { requestsUnchanged } from './stored'

export type RequestAction = 'request' | 'request-deletion' | 'amend' | 'withdraw'

type Submission = Omit<Extract<StoredRequest, { kind: 'delete' }>, 'kind' | 'action' | 'team'>

export const personOf = ({ id, name }: Pick<Caller, 'id' | 'name'>): Pick<Caller, 'id' | 'name'> => ({ id, name })

/** What every kind of request notes when it is submitted, for the first time or in place of `earlier`. */
export function submission(
  app: App,
  caller: Caller,
  current: Current,
  earlier: StoredRequest | undefined,
  comment: string | undefined,
): Submission {
  const now = Date.now()
  return {
    format: FORMAT,
    id: earlier?.id ?? randomId(),
    revision: randomId(),
    status: 'open',
    cluster: current.connectorKey.cluster,
    name: current.connectorKey.name,
    author: { ...personOf(caller), teams: caller.teams },
    comment,
    createdAt: earlier?.createdAt ?? now,
    updatedAt: now,
    against: current.connector?.revision ?? null,
    base: current.record ? sealed(app, current, current.record) : null,
    verdict: earlier?.verdict,
  }
}

export function withStatus(request: StoredRequest, change: Pick<StoredRequest, 'status' | 'verdict'>): StoredRequest {
  return { ...request, ...change, revision: randomId(), updatedAt: Date.now() }
}

export const requestMessage = (app: App, request: StoredRequest): Message => ({
  topic: app.topics.control,
  key: requestKey(request.id),
  value: JSON.stringify(request),
})

/** The write that submits a request, for the first time or again. It throws at once if the request has no room. */
export function submitted(
  app: App,
  caller: Caller,
  current: Current,
  request: StoredRequest,
  step: RequestAction,
  comment?: string,
): Decided {
  const requireRoom = (): void => requireRequestRoom(app, request)
  requireRoom()
  const messages = requestActionMessages(app, caller, request, step, comment)
  return { current, messages, requireRoom, holds: requestsUnchanged(app, current.connectorKey) }
}

/** The request and its history event. The event holds no record, since the connector has not changed. */
export function requestActionMessages(
  app: App,
  caller: Caller,
  request: StoredRequest,
  step: RequestAction,
  comment?: string,
): Message[] {
  const { cluster, name, id } = request
  const event = { cluster, name, team: request.team, action: step, actor: caller, comment, request: id }
  const markedSecret = request.kind === 'save' ? request.markedSecret : undefined
  return [requestMessage(app, request), eventMessage(app.topics.history, { ...event, markedSecret })]
}
