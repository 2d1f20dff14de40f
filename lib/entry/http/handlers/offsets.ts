import type { offsetRoutes } from '@/lib/contract/routes/offsets'
import type { Handlers } from '@/lib/entry/http/handler'
import { requestedResponse } from '@/lib/entry/http/responses'
import { changeOffsets } from '@/lib/services/offsets/change'
import { getEarlierOffsets, getOffsets } from '@/lib/services/offsets/read'

export const offsetHandlers: Handlers<typeof offsetRoutes> = {
  getOffsets: ({ app, caller, params }) => getOffsets(app, caller, params),
  async changeOffsets({ app, caller, params, body }) {
    const result = await changeOffsets(app, caller, params, body)
    return result.outcome === 'requested' ? requestedResponse(result.request) : result
  },
  getEarlierOffsets: ({ app, caller, params: { event, ...connectorKey } }) =>
    getEarlierOffsets(app, caller, connectorKey, event),
}
