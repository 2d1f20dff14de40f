import { diffQuery } from '@/lib/contract/requests/history'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readQuery } from '@/lib/entry/http/read-request'
import { compareRevisions } from '@/lib/services/history/revisions'

export const GET = api<ConnectorKey>(async ({ app, params, request }) => {
  const { from, to } = readQuery(request, diffQuery)
  return Response.json(await compareRevisions(app, params, from, to))
})
