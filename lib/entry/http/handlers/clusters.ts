import type { clusterRoutes } from '@/lib/contract/routes/clusters'
import type { Handlers } from '@/lib/entry/http/handler'
import { notFound } from '@/lib/services/app'
import { acceptCluster } from '@/lib/services/clusters/accept'
import { listClusters } from '@/lib/services/clusters/list'
import { listTopics } from '@/lib/services/clusters/list-topics'
import { getFlow } from '@/lib/services/flow/get'

export const clusterHandlers: Handlers<typeof clusterRoutes> = {
  listClusters: ({ app }) => ({ items: listClusters(app) }),
  acceptCluster: ({ app, caller, params }) => acceptCluster(app, caller, params.cluster),
  listTopics: ({ app, params, query }) => listTopics(app, params.cluster, query),
  async getFlow({ app, params: { cluster }, query: { team, connector } }) {
    const flow = await getFlow(app, connector ? { cluster, connector } : { cluster, team: team || null })
    if (connector && flow.connectors.length === 0) throw notFound({ cluster, name: connector })
    return flow
  },
  listKafkaClusters: ({ app }) => ({
    items: Object.entries(app.settings.kafkaClusters).map(([alias, { brokers }]) => ({ alias, brokers })),
  }),
}
