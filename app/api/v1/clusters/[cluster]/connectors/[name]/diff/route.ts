import { api } from '@/lib/entry/http/api'
import { diffQuery } from '@/lib/contract/requests/history'
import { readQuery } from '@/lib/entry/http/read-request'
import type { Place } from '@/lib/services/app'
import { compareRevisions } from '@/lib/services/history/revisions'

export const GET = api<Place>(async ({ app, params, request }) => {
  const { from, to } = readQuery(request, diffQuery)
  return Response.json(await compareRevisions(app, params, from, to))
})
