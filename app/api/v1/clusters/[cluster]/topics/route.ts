import { topicsQuery } from '@/lib/contract/requests/connectors'
import { api } from '@/lib/entry/http/api'
import { readQuery } from '@/lib/entry/http/read-request'
import { listTopics } from '@/lib/services/clusters/list-topics'

export const GET = api<{ cluster: string }>(async ({ app, params, request }) =>
  Response.json(await listTopics(app, params.cluster, readQuery(request, topicsQuery))),
)
