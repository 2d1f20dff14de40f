import { api } from '@/lib/http/api'
import { diffQuery } from '@/lib/http/history-schemas'
import { readQuery } from '@/lib/http/read-request'
import type { Place } from '@/lib/registry/app'
import { compareRevisions } from '@/lib/registry/history/revisions'

export const GET = api<Place>(async ({ app, params, request }) => {
  const { from, to } = readQuery(request, diffQuery)
  return Response.json(await compareRevisions(app, params, from, to))
})
