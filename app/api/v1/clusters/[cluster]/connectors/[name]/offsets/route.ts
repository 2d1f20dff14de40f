import { api } from '@/lib/http/api'
import { offsetsBody } from '@/lib/http/offset-schemas'
import { readBody } from '@/lib/http/read-request'
import { requestedResponse } from '@/lib/http/responses'
import type { Place } from '@/lib/registry/app'
import { changeOffsets } from '@/lib/registry/offsets/change'
import { getOffsets } from '@/lib/registry/offsets/read'

export const GET = api<Place>(async ({ app, caller, params }) => Response.json(await getOffsets(app, caller, params)))

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const result = await changeOffsets(app, caller, params, await readBody(request, offsetsBody))
  return result.outcome === 'requested' ? requestedResponse(result.request) : Response.json(result)
})
