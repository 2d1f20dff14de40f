import { Problem } from '@/lib/base/problem'
import type { reviewRoutes } from '@/lib/contract/routes/review'
import type { Handlers } from '@/lib/entry/http/handler'
import { rateLimit } from '@/lib/entry/http/rate-limit'
import { requestedResponse, savedResponse } from '@/lib/entry/http/responses'
import { discardHeldWrite, heldChanges } from '@/lib/services/connectors/held-write'
import { previewPromotion, promoteConnector } from '@/lib/services/connectors/promote'
import { approveRequest } from '@/lib/services/requests/approve'
import { getRequest, listRequests } from '@/lib/services/requests/read'
import { rejectRequest } from '@/lib/services/requests/reject'
import { requestDeletion } from '@/lib/services/requests/request-deletion'
import { withdrawRequest } from '@/lib/services/requests/withdraw'

/** A preview is a validation on the target. */
const admitPreview = rateLimit('previews', 40, 5)

export const reviewHandlers: Handlers<typeof reviewRoutes> = {
  listRequests: ({ app, caller, query }) => listRequests(app, caller, query),
  getRequest: ({ app, caller, params }) => getRequest(app, caller, params.id),
  approveRequest: ({ app, caller, params, body }) => approveRequest(app, caller, params.id, body),
  rejectRequest: ({ app, caller, params, body }) => rejectRequest(app, caller, params.id, body),
  withdrawRequest: ({ app, caller, params }) => withdrawRequest(app, caller, params.id),
  requestDeletion: async ({ app, caller, params, body, precondition }) =>
    requestedResponse(await requestDeletion(app, caller, params, { ...body, ...precondition })),
  async promoteConnector({ app, caller, params, body }) {
    if (!body.dryRun) return savedResponse(await promoteConnector(app, caller, params, body))
    admitPreview(caller)
    return previewPromotion(app, caller, params, body)
  },
  getOutsideWrite({ app, params }) {
    const changes = heldChanges(app, params)
    if (!changes) throw new Problem('not-found', `No outside write to "${params.name}" is waiting.`)
    return { changes }
  },
  discardOutsideWrite: ({ app, caller, params, body, precondition }) =>
    discardHeldWrite(app, caller, params, { ...body, ...precondition }),
}
