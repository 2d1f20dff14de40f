import { promotionSchema } from '@/lib/connector/promotion'
import { api } from '@/lib/http/api'
import { rateLimit } from '@/lib/http/rate-limit'
import { readBody } from '@/lib/http/read-request'
import { savedResponse } from '@/lib/http/responses'
import type { Place } from '@/lib/registry/app'
import { previewPromotion, promoteConnector } from '@/lib/registry/promote-connector'

/** A preview is a validation on the target. */
const admit = rateLimit('previews', 40, 5)

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const promotion = await readBody(request, promotionSchema)
  if (!promotion.dryRun) return savedResponse(await promoteConnector(app, caller, params, promotion))
  admit(caller)
  return Response.json(await previewPromotion(app, caller, params, promotion))
})
