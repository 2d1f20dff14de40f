import { commentQuery, saveBody } from '@/lib/contract/requests/connectors'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition, readQuery } from '@/lib/entry/http/read-request'
import { connectorResponse, noContent, savedResponse } from '@/lib/entry/http/responses'
import { deleteConnector } from '@/lib/services/connectors/delete'
import { getConnector } from '@/lib/services/connectors/get'
import { saveConnector } from '@/lib/services/connectors/save'

export const GET = api<ConnectorKey>(({ app, caller, params }) => connectorResponse(getConnector(app, caller, params)))

export const PUT = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const save = { ...(await readBody(request, saveBody)), ...readPrecondition(request) }
  return savedResponse(await saveConnector(app, caller, params, save))
})

export const DELETE = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  await deleteConnector(app, caller, params, { ...readQuery(request, commentQuery), ...readPrecondition(request) })
  return noContent()
})
