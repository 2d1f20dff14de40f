import { api } from '@/lib/http/api'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { noContent } from '@/lib/http/responses'
import { commentQuery } from '@/lib/http/schemas'
import type { Place } from '@/lib/registry/app'
import { discardHeldWrite } from '@/lib/registry/requests/held-write'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const asked = { ...(await readBody(request, commentQuery)), ...readPrecondition(request) }
  await discardHeldWrite(app, caller, params, asked)
  return noContent()
})
