import { settleSchema } from '@/lib/contract/schemas/adoption'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { noContent } from '@/lib/entry/http/responses'
import { settleConnector } from '@/lib/services/adoption/settle'

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  await settleConnector(app, caller, params, {
    ...(await readBody(request, settleSchema)),
    ...readPrecondition(request),
  })
  return noContent()
})
