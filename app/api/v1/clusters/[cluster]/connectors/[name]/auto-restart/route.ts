import { api } from '@/lib/entry/http/api'
import { autoRestartBody } from '@/lib/contract/requests/operating'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { connectorResponse } from '@/lib/entry/http/responses'
import type { Place } from '@/lib/services/app'
import { setAutoRestart } from '@/lib/services/connectors/set-auto-restart'

export const PUT = api<Place>(async ({ app, caller, params, request }) => {
  const wanted = { ...(await readBody(request, autoRestartBody)), ...readPrecondition(request) }
  return connectorResponse(await setAutoRestart(app, caller, params, wanted))
})
