import { z } from 'zod'
import { api } from '@/lib/http/api'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { connectorResponse } from '@/lib/http/responses'
import { comment } from '@/lib/http/schemas'
import type { Place } from '@/lib/registry/app'
import { setAutoRestart } from '@/lib/registry/mending/set-auto-restart'

const body = z.object({ enabled: z.boolean(), comment })

export const PUT = api<Place>(async ({ app, caller, params, request }) => {
  const wanted = { ...(await readBody(request, body)), ...readPrecondition(request) }
  return connectorResponse(await setAutoRestart(app, caller, params, wanted))
})
