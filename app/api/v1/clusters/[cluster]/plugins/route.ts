import { api } from '@/lib/entry/http/api'
import { listPlugins } from '@/lib/services/clusters/list-plugins'

export const GET = api<{ cluster: string }>(({ app, params }) =>
  Response.json({ items: listPlugins(app, params.cluster) }),
)
