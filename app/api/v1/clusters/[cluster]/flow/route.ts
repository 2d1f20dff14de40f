import { flowQuery } from '@/lib/contract/requests/connectors'
import { api } from '@/lib/entry/http/api'
import { readQuery } from '@/lib/entry/http/read-request'
import { notFound } from '@/lib/services/app'
import { getFlow } from '@/lib/services/flow/get'

export const GET = api<{ cluster: string }>(async ({ app, params: { cluster }, request }) => {
  const { team, connector } = readQuery(request, flowQuery)
  const flow = await getFlow(app, connector ? { cluster, connector } : { cluster, team: team || null })
  if (connector && flow.connectors.length === 0) throw notFound({ cluster, name: connector })
  return Response.json(flow)
})
