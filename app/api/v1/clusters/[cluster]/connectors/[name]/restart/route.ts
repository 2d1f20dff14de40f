import { restartBody } from '@/lib/contract/requests/operating'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { noContent } from '@/lib/entry/http/responses'
import { restartConnector } from '@/lib/services/connectors/restart'

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  await restartConnector(app, caller, params, await readBody(request, restartBody))
  return noContent()
})
