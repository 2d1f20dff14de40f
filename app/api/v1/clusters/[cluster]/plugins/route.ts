import { api } from '@/lib/http/api'
import { listPlugins } from '@/lib/registry/list-plugins'

export const GET = api<{ cluster: string }>(({ app, params }) =>
  Response.json({ items: listPlugins(app, params.cluster) }),
)
