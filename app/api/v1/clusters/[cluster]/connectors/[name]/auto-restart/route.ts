import { autoRestartBody } from '@/lib/contract/requests/operating'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { connectorResponse } from '@/lib/entry/http/responses'
import { setAutoRestart } from '@/lib/services/connectors/set-auto-restart'

export const PUT = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const wanted = { ...(await readBody(request, autoRestartBody)), ...readPrecondition(request) }
  return connectorResponse(await setAutoRestart(app, caller, params, wanted))
})
