import { apiDocument } from '@/lib/contract/openapi/document'
import type { serviceRoutes } from '@/lib/contract/routes/service'
import type { Handlers } from '@/lib/entry/http/handler'
import { serving } from '@/lib/entry/server/process'
import { examineSystem, listIncidents } from '@/lib/services/system/checkup'

export const serviceHandlers: Handlers<typeof serviceRoutes> = {
  examine: ({ app, caller }) => examineSystem(app, caller),
  listIncidents: ({ app, caller }) => ({ items: listIncidents(app, caller) }),
  getOpenApi: () => Response.json(apiDocument(serving().settings.url)),
}
