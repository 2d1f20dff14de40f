import { api } from '@/lib/http/api'
import { pluginQuerySchema } from '@/lib/http/plugin-schemas'
import { readQuery } from '@/lib/http/read-request'
import { getPlugin } from '@/lib/registry/list-plugins'

export const GET = api<{ cluster: string; plugin: string }>(async ({ app, params, request }) =>
  Response.json(await getPlugin(app, params.cluster, params.plugin, readQuery(request, pluginQuerySchema).version)),
)
