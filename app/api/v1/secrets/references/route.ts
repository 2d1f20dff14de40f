import { referencesQuery } from '@/lib/contract/requests/connectors'
import { api } from '@/lib/entry/http/api'
import { readQuery } from '@/lib/entry/http/read-request'
import { listReferences } from '@/lib/services/secrets/references'

export const GET = api(({ app, caller, request }) =>
  Response.json({ items: listReferences(app, caller, readQuery(request, referencesQuery).q) }),
)
