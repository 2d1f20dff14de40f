import { api } from '@/lib/entry/http/api'
import { listSignedIn } from '@/lib/services/sessions/list'

export const GET = api(async ({ app, caller }) => Response.json({ items: await listSignedIn(app, caller) }))
