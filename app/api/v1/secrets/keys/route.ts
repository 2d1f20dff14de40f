import { api } from '@/lib/entry/http/api'
import { listKeys } from '@/lib/services/secrets/list-keys'

export const GET = api(({ app, caller }) => Response.json({ items: listKeys(app, caller) }))
