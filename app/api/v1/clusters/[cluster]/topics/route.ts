import { api } from '@/lib/http/api'
import { readQuery } from '@/lib/http/read-request'
import { topicsQuery } from '@/lib/http/schemas'
import { listTopics } from '@/lib/registry/list-topics'

export const GET = api<{ cluster: string }>(async ({ app, params, request }) =>
  Response.json(await listTopics(app, params.cluster, readQuery(request, topicsQuery))),
)
