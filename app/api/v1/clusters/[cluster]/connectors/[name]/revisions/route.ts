import { api } from '@/lib/http/api'
import { clusterOf, type Place } from '@/lib/registry/app'
import { listRevisions } from '@/lib/registry/history/revisions'

export const GET = api<Place>(async ({ app, params }) => {
  clusterOf(app, params.cluster)
  const complete = await app.history.catchUp()
  return Response.json({ items: listRevisions(app, params), complete })
})
