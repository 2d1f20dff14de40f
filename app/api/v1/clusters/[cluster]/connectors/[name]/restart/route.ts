import { api } from '@/lib/entry/http/api'
import { restartBody } from '@/lib/contract/requests/operating'
import { readBody } from '@/lib/entry/http/read-request'
import { noContent } from '@/lib/entry/http/responses'
import type { Place } from '@/lib/services/app'
import { restartConnector } from '@/lib/services/connectors/restart'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  await restartConnector(app, caller, params, await readBody(request, restartBody))
  return noContent()
})
