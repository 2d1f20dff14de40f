import { api } from '@/lib/entry/http/api'
import { listIncidents } from '@/lib/services/system/list-incidents'

export const GET = api(({ app, caller }) => Response.json({ items: listIncidents(app, caller) }))
