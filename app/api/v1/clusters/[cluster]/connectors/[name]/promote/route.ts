import { promotionSchema } from '@/lib/contract/schemas/promotion'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { rateLimit } from '@/lib/entry/http/rate-limit'
import { readBody } from '@/lib/entry/http/read-request'
import { savedResponse } from '@/lib/entry/http/responses'
import { previewPromotion, promoteConnector } from '@/lib/services/connectors/promote'

/** A preview is a validation on the target. */
const admit = rateLimit('previews', 40, 5)

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const promotion = await readBody(request, promotionSchema)
  if (!promotion.dryRun) return savedResponse(await promoteConnector(app, caller, params, promotion))
  admit(caller)
  return Response.json(await previewPromotion(app, caller, params, promotion))
})
