import { z } from 'zod'
import { changeSchema, DRIFT_KINDS } from '@/lib/connector/view'
import { api } from '@/lib/http/api'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { noContent, savedResponse } from '@/lib/http/responses'
import { comment } from '@/lib/http/schemas'
import type { Place } from '@/lib/registry/app'
import { acceptDrift } from '@/lib/registry/mending/accept-drift'

const body = z.object({ kind: z.enum(DRIFT_KINDS).optional(), changes: z.array(changeSchema).optional(), comment })

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const choice = { ...(await readBody(request, body)), ...readPrecondition(request) }
  const saved = await acceptDrift(app, caller, params, choice)
  return saved ? savedResponse(saved) : noContent()
})
