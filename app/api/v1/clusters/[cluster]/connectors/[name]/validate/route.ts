import { draftBody } from '@/lib/contract/requests/connectors'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { rateLimit } from '@/lib/entry/http/rate-limit'
import { readBody } from '@/lib/entry/http/read-request'
import { validateConnector } from '@/lib/services/connectors/validate'

/** Validation runs plugin code on Connect's workers, which may open connections. */
const admit = rateLimit('validations', 40, 5)

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  admit(caller)
  return Response.json(await validateConnector(app, caller, params, await readBody(request, draftBody)))
})
