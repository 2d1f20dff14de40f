import { eventMessage } from '@/lib/adapters/records/history'
import { requestKey, type StoredRequest } from '@/lib/adapters/records/request'
import { FORMAT, randomId } from '@/lib/adapters/records/revision'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { sealed, type Current } from '@/lib/services/write/commit'
import type { Message } from '@/prisma-free-state/types'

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
