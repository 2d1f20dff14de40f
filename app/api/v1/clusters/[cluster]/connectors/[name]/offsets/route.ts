import { api } from '@/lib/entry/http/api'
import { offsetsBody } from '@/lib/contract/requests/offsets'
import { readBody } from '@/lib/entry/http/read-request'
import { requestedResponse } from '@/lib/entry/http/responses'
import type { Place } from '@/lib/services/app'
import { changeOffsets } from '@/lib/services/offsets/change'
import { getOffsets } from '@/lib/services/offsets/read'

export const GET = api<Place>(async ({ app, caller, params }) => Response.json(await getOffsets(app, caller, params)))

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const result = await changeOffsets(app, caller, params, await readBody(request, offsetsBody))
  return result.outcome === 'requested' ? requestedResponse(result.request) : Response.json(result)
})
