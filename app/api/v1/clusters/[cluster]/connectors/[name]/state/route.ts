import { api } from '@/lib/http/api'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { connectorResponse } from '@/lib/http/responses'
import { stateBody } from '@/lib/http/schemas'
import type { Place } from '@/lib/registry/app'
import { setState } from '@/lib/registry/set-state'

export const PUT = api<Place>(async ({ app, caller, params, request }) => {
  const wanted = { ...(await readBody(request, stateBody)), ...readPrecondition(request) }
  return connectorResponse(await setState(app, caller, params, wanted))
})
