import { api } from '@/lib/http/api'
import { readBody, readPrecondition, readQuery } from '@/lib/http/read-request'
import { connectorResponse, noContent, savedResponse } from '@/lib/http/responses'
import { commentQuery, saveBody } from '@/lib/http/schemas'
import type { Place } from '@/lib/registry/app'
import { deleteConnector } from '@/lib/registry/delete-connector'
import { getConnector } from '@/lib/registry/get-connector'
import { saveConnector } from '@/lib/registry/save-connector'

export const GET = api<Place>(({ app, caller, params }) => connectorResponse(getConnector(app, caller, params)))

export const PUT = api<Place>(async ({ app, caller, params, request }) => {
  const save = { ...(await readBody(request, saveBody)), ...readPrecondition(request) }
  return savedResponse(await saveConnector(app, caller, params, save))
})

export const DELETE = api<Place>(async ({ app, caller, params, request }) => {
  await deleteConnector(app, caller, params, { ...readQuery(request, commentQuery), ...readPrecondition(request) })
  return noContent()
})
