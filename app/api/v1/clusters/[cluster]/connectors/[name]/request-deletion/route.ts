import { api } from '@/lib/http/api'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { requestedResponse } from '@/lib/http/responses'
import { commentQuery } from '@/lib/http/schemas'
import type { Place } from '@/lib/registry/app'
import { requestDeletion } from '@/lib/registry/requests/request-deletion'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const asked = { ...(await readBody(request, commentQuery)), ...readPrecondition(request) }
  return requestedResponse(await requestDeletion(app, caller, params, asked))
})
