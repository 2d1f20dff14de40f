import { api } from '@/lib/http/api'
import { listKeys } from '@/lib/registry/rotation/list-keys'

export const GET = api(({ app, caller }) => Response.json({ items: listKeys(app, caller) }))
