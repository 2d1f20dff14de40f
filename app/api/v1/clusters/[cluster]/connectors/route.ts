import { api } from '@/lib/http/api'
import { pageResponse } from '@/lib/http/page-response'
import { readQuery } from '@/lib/http/read-request'
import { listQuery } from '@/lib/http/schemas'
import { clusterOf } from '@/lib/registry/app'
import { listConnectors } from '@/lib/registry/list-connectors'

export const GET = api<{ cluster: string }>(({ app, caller, params, request }) => {
  const cluster = clusterOf(app, params.cluster).name
  return pageResponse(listConnectors(app, caller, { ...readQuery(request, listQuery), cluster }))
})
