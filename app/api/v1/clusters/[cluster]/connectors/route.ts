import { listQuery } from '@/lib/contract/requests/connectors'
import { api } from '@/lib/entry/http/api'
import { pageResponse } from '@/lib/entry/http/page-response'
import { readQuery } from '@/lib/entry/http/read-request'
import { clusterOf } from '@/lib/services/app'
import { listConnectors } from '@/lib/services/connectors/list'

export const GET = api<{ cluster: string }>(({ app, caller, params, request }) => {
  const cluster = clusterOf(app, params.cluster).name
  return pageResponse(listConnectors(app, caller, { ...readQuery(request, listQuery), cluster }))
})
