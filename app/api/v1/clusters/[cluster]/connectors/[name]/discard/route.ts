import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { noContent } from '@/lib/entry/http/responses'
import { commentQuery } from '@/lib/contract/requests/connectors'
import type { Place } from '@/lib/services/app'
import { discardHeldWrite } from '@/lib/services/requests/held-write'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const asked = { ...(await readBody(request, commentQuery)), ...readPrecondition(request) }
  await discardHeldWrite(app, caller, params, asked)
  return noContent()
})
