import { offsetsBody } from '@/lib/contract/requests/offsets'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { requestedResponse } from '@/lib/entry/http/responses'
import { changeOffsets } from '@/lib/services/offsets/change'
import { getOffsets } from '@/lib/services/offsets/read'

export const GET = api<ConnectorKey>(async ({ app, caller, params }) =>
  Response.json(await getOffsets(app, caller, params)),
)

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const result = await changeOffsets(app, caller, params, await readBody(request, offsetsBody))
  return result.outcome === 'requested' ? requestedResponse(result.request) : Response.json(result)
})
