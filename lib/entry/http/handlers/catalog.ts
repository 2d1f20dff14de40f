import type { catalogRoutes } from '@/lib/contract/routes/catalog'
import type { Handlers } from '@/lib/entry/http/handler'
import { cardSummaries, getCard, matchCard } from '@/lib/services/cards/get'
import { getPlugin, listPlugins } from '@/lib/services/clusters/list-plugins'
import { getSinkFormats } from '@/lib/services/converters/get-formats'

export const catalogHandlers: Handlers<typeof catalogRoutes> = {
  listCards({ app, caller, params }) {
    const items = cardSummaries(app, caller, params.cluster)
    return { items, total: items.length }
  },
  getCard: ({ app, caller, params, query }) => getCard(app, caller, params.cluster, params.card, query.binding),
  matchCard: async ({ app, params, body }) => ({ match: (await matchCard(app, params.cluster, body.config)) ?? null }),
  getSinkFormats: ({ app, caller, params, body: { team = caller.teams[0] ?? null, topics = '', pattern = '' } }) =>
    getSinkFormats(app, caller, { cluster: params.cluster, name: '', team }, { topics, 'topics.regex': pattern }),
  listPlugins: ({ app, params }) => ({ items: listPlugins(app, params.cluster) }),
  getPlugin: ({ app, params, query }) => getPlugin(app, params.cluster, params.plugin, query.version),
}
