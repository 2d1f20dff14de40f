import { api } from '@/lib/http/api'
import { restoreDriftBody } from '@/lib/http/operating-schemas'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { connectorResponse } from '@/lib/http/responses'
import type { Place } from '@/lib/registry/app'
import { restoreDrift } from '@/lib/registry/mending/restore-drift'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const choice = { ...(await readBody(request, restoreDriftBody)), ...readPrecondition(request) }
  return connectorResponse(await restoreDrift(app, caller, params, choice))
})
