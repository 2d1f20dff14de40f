import { api } from '@/lib/http/api'
import { restartBody } from '@/lib/http/operating-schemas'
import { readBody } from '@/lib/http/read-request'
import { noContent } from '@/lib/http/responses'
import type { Place } from '@/lib/registry/app'
import { restartConnector } from '@/lib/registry/restart-connector'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  await restartConnector(app, caller, params, await readBody(request, restartBody))
  return noContent()
})
