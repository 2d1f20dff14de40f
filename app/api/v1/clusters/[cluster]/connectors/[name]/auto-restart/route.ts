import { api } from '@/lib/http/api'
import { autoRestartBody } from '@/lib/http/operating-schemas'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { connectorResponse } from '@/lib/http/responses'
import type { Place } from '@/lib/registry/app'
import { setAutoRestart } from '@/lib/registry/mending/set-auto-restart'

export const PUT = api<Place>(async ({ app, caller, params, request }) => {
  const wanted = { ...(await readBody(request, autoRestartBody)), ...readPrecondition(request) }
  return connectorResponse(await setAutoRestart(app, caller, params, wanted))
})
