import { api } from '@/lib/http/api'
import { getPlugin } from '@/lib/registry/list-plugins'

export const GET = api<{ cluster: string; plugin: string }>(async ({ app, params }) =>
  Response.json(await getPlugin(app, params.cluster, params.plugin)),
)
