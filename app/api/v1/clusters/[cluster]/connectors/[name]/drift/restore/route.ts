import { restoreDriftBody } from '@/lib/contract/requests/operating'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { connectorResponse } from '@/lib/entry/http/responses'
import { restoreDrift } from '@/lib/services/drift/restore'

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const choice = { ...(await readBody(request, restoreDriftBody)), ...readPrecondition(request) }
  return connectorResponse(await restoreDrift(app, caller, params, choice))
})
