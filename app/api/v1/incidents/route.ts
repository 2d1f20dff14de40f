import { api } from '@/lib/http/api'
import { listIncidents } from '@/lib/registry/list-incidents'

export const GET = api(({ app, caller }) => Response.json({ items: listIncidents(app, caller) }))
