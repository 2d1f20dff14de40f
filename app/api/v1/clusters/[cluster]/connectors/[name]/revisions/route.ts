import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { clusterOf } from '@/lib/services/app'
import { listRevisions } from '@/lib/services/history/revisions'

export const GET = api<ConnectorKey>(async ({ app, params }) => {
  clusterOf(app, params.cluster)
  const complete = await app.history.catchUp()
  return Response.json({ items: listRevisions(app, params), complete })
})
