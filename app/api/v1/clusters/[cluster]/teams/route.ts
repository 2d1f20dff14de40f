import { api } from '@/lib/entry/http/api'
import { listTeams } from '@/lib/services/teams/list'

export const GET = api<{ cluster: string }>(({ app, caller, params }) =>
  Response.json({ items: listTeams(app, caller, params.cluster), accessHelp: app.settings.accessHelp ?? null }),
)
