import { api } from '@/lib/http/api'
import { listSignedIn } from '@/lib/registry/sessions/list'

export const GET = api(async ({ app, caller }) => Response.json({ items: await listSignedIn(app, caller) }))
