import { stateBody } from '@/lib/contract/requests/connectors'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { connectorResponse } from '@/lib/entry/http/responses'
import { setState } from '@/lib/services/connectors/set-state'

export const PUT = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const wanted = { ...(await readBody(request, stateBody)), ...readPrecondition(request) }
  return connectorResponse(await setState(app, caller, params, wanted))
})
