import { commentQuery } from '@/lib/contract/requests/connectors'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { noContent } from '@/lib/entry/http/responses'
import { discardHeldWrite } from '@/lib/services/connectors/held-write'

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const asked = { ...(await readBody(request, commentQuery)), ...readPrecondition(request) }
  await discardHeldWrite(app, caller, params, asked)
  return noContent()
})
