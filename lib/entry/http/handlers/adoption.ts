import type { adoptionRoutes } from '@/lib/contract/routes/adoption'
import type { Handlers } from '@/lib/entry/http/handler'
import { adoptConnectors } from '@/lib/services/adoption/adopt'
import { releaseConnectors } from '@/lib/services/adoption/release'
import { settleConnector } from '@/lib/services/adoption/settle'
import { reassignConnectors } from '@/lib/services/connectors/reassign'

export const adoptionHandlers: Handlers<typeof adoptionRoutes> = {
  adoptConnectors: ({ app, caller, params, body }) => adoptConnectors(app, caller, params.cluster, body),
  settleConnector: ({ app, caller, params, body, precondition }) =>
    settleConnector(app, caller, params, { ...body, ...precondition }),
  reassignConnectors: async ({ app, caller, body }) => ({ items: await reassignConnectors(app, caller, body) }),
  releaseConnectors: async ({ app, caller, body }) => ({ items: await releaseConnectors(app, caller, body) }),
}
