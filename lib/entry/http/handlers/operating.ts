import type { operatingRoutes } from '@/lib/contract/routes/operating'
import type { Handlers } from '@/lib/entry/http/handler'
import { connectorResponse, savedResponse } from '@/lib/entry/http/responses'
import { actOnConnectors } from '@/lib/services/connectors/bulk-action'
import { getLag } from '@/lib/services/connectors/get-lag'
import { restartConnector } from '@/lib/services/connectors/restart'
import { setAutoRestart } from '@/lib/services/connectors/set-auto-restart'
import { setQuiet } from '@/lib/services/connectors/set-quiet'
import { setState } from '@/lib/services/connectors/set-state'
import { acceptDrift } from '@/lib/services/drift/accept'
import { restoreDrift } from '@/lib/services/drift/restore'

export const operatingHandlers: Handlers<typeof operatingRoutes> = {
  setState: async ({ app, caller, params, body, precondition }) =>
    connectorResponse(await setState(app, caller, params, { ...body, ...precondition })),
  async restartConnector({ app, caller, params, body }) {
    await restartConnector(app, caller, params, body)
  },
  setAutoRestart: async ({ app, caller, params, body, precondition }) =>
    connectorResponse(await setAutoRestart(app, caller, params, { ...body, ...precondition })),
  setQuiet: async ({ app, caller, params, body, precondition }) =>
    connectorResponse(await setQuiet(app, caller, params, { ...body, ...precondition })),
  actOnConnectors: async ({ app, caller, body }) => ({ items: await actOnConnectors(app, caller, body) }),
  restoreDrift: async ({ app, caller, params, body, precondition }) =>
    connectorResponse(await restoreDrift(app, caller, params, { ...body, ...precondition })),
  async acceptDrift({ app, caller, params, body, precondition }) {
    const saved = await acceptDrift(app, caller, params, { ...body, ...precondition })
    return saved ? savedResponse(saved) : undefined
  },
  getLag: ({ app, params }) => getLag(app, params),
}
