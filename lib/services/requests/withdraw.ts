import type { StoredRequest } from '@/lib/adapters/records/request'
import { refuseIf } from '@/lib/base/problem'
import type { ChangeRequest } from '@/lib/contract/schemas/request'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { requestActionMessages, withStatus } from './messages'
import { isActive } from './stored'
import { closedAlready, updateRequest, type RequestUpdate } from './update'
import { amendRefusal } from './view'

export function withdrawal(app: App, caller: Caller, active: StoredRequest, comment?: string): RequestUpdate {
  const request = withStatus(active, { status: 'withdrawn' })
  return { request, messages: requestActionMessages(app, caller, request, 'withdraw', comment) }
}

export function withdrawRequest(app: App, caller: Caller, id: string): Promise<ChangeRequest> {
  return updateRequest(app, caller, id, (request) => {
    refuseIf('forbidden', amendRefusal(caller, request))
    if (!isActive(request)) throw closedAlready(request)
    return withdrawal(app, caller, request)
  })
}
