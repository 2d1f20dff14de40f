import { settleSchema } from '@/lib/contract/schemas/adoption'
import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { noContent } from '@/lib/entry/http/responses'
import { settleConnector } from '@/lib/services/adoption/settle'
import type { Place } from '@/lib/services/app'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  await settleConnector(app, caller, params, {
    ...(await readBody(request, settleSchema)),
    ...readPrecondition(request),
  })
  return noContent()
})
