import { pluginQuerySchema } from '@/lib/contract/requests/plugins'
import { api } from '@/lib/entry/http/api'
import { readQuery } from '@/lib/entry/http/read-request'
import { getPlugin } from '@/lib/services/clusters/list-plugins'

export const GET = api<{ cluster: string; plugin: string }>(async ({ app, params, request }) =>
  Response.json(await getPlugin(app, params.cluster, params.plugin, readQuery(request, pluginQuerySchema).version)),
)
