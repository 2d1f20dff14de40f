import { api } from '@/lib/http/api'
import { readQuery } from '@/lib/http/read-request'
import { flowQuery } from '@/lib/http/schemas'
import { notFound } from '@/lib/registry/app'
import { getFlow } from '@/lib/registry/flow/get-flow'

export const GET = api<{ cluster: string }>(async ({ app, params: { cluster }, request }) => {
  const { team, connector } = readQuery(request, flowQuery)
  const flow = await getFlow(app, connector ? { cluster, connector } : { cluster, team: team || null })
  if (connector && flow.connectors.length === 0) throw notFound({ cluster, name: connector })
  return Response.json(flow)
})
