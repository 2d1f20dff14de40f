import { z } from 'zod'
import { DRIFT_KINDS } from '@/lib/connector/view'
import { api } from '@/lib/http/api'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { connectorResponse } from '@/lib/http/responses'
import { comment } from '@/lib/http/schemas'
import type { Place } from '@/lib/registry/app'
import { restoreDrift } from '@/lib/registry/mending/restore-drift'

const body = z.object({ kind: z.enum(DRIFT_KINDS).optional(), comment })

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const choice = { ...(await readBody(request, body)), ...readPrecondition(request) }
  return connectorResponse(await restoreDrift(app, caller, params, choice))
})
