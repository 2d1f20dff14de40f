import { settleSchema } from '@/lib/connector/adoption'
import { api } from '@/lib/http/api'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { noContent } from '@/lib/http/responses'
import { settleConnector } from '@/lib/registry/adoption/settle'
import type { Place } from '@/lib/registry/app'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  await settleConnector(app, caller, params, {
    ...(await readBody(request, settleSchema)),
    ...readPrecondition(request),
  })
  return noContent()
})
