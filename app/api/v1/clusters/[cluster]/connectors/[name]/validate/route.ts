import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { draftBody } from '@/lib/http/schemas'
import type { Place } from '@/lib/registry/app'
import { validateConnector } from '@/lib/registry/validate-connector'

export const POST = api<Place>(async ({ app, caller, params, request }) =>
  Response.json(await validateConnector(app, caller, params, await readBody(request, draftBody))),
)
