import { api } from '@/lib/http/api'
import { acceptDriftBody } from '@/lib/http/operating-schemas'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { noContent, savedResponse } from '@/lib/http/responses'
import type { Place } from '@/lib/registry/app'
import { acceptDrift } from '@/lib/registry/mending/accept-drift'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const choice = { ...(await readBody(request, acceptDriftBody)), ...readPrecondition(request) }
  const saved = await acceptDrift(app, caller, params, choice)
  return saved ? savedResponse(saved) : noContent()
})
