import { api } from '@/lib/entry/http/api'

export const GET = api(({ app }) =>
  Response.json({
    items: Object.entries(app.settings.kafkaClusters).map(([alias, { brokers }]) => ({ alias, brokers })),
  }),
)
