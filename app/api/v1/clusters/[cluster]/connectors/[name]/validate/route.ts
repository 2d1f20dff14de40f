import { api } from '@/lib/http/api'
import { rateLimit } from '@/lib/http/rate-limit'
import { readBody } from '@/lib/http/read-request'
import { draftBody } from '@/lib/http/schemas'
import type { Place } from '@/lib/registry/app'
import { validateConnector } from '@/lib/registry/validate-connector'

/** Validation runs plugin code on Connect's workers, which may open connections. */
const admit = rateLimit('validations', 40, 5)

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  admit(caller)
  return Response.json(await validateConnector(app, caller, params, await readBody(request, draftBody)))
})
