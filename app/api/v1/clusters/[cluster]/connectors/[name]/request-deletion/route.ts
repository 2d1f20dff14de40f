import { commentQuery } from '@/lib/contract/requests/connectors'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { requestedResponse } from '@/lib/entry/http/responses'
import { requestDeletion } from '@/lib/services/requests/request-deletion'

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const asked = { ...(await readBody(request, commentQuery)), ...readPrecondition(request) }
  return requestedResponse(await requestDeletion(app, caller, params, asked))
})
