import { api } from '@/lib/entry/http/api'
import { listDeleted } from '@/lib/services/history/restore-deleted'

export const GET = api(({ app, caller }) => Response.json({ items: listDeleted(app, caller) }))
