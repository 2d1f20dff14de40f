import { api } from '@/lib/http/api'
import { listDeleted } from '@/lib/registry/history/restore-deleted'

export const GET = api(({ app, caller }) => Response.json({ items: listDeleted(app, caller) }))
