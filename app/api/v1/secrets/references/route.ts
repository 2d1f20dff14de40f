import { api } from '@/lib/http/api'
import { readQuery } from '@/lib/http/read-request'
import { referencesQuery } from '@/lib/http/schemas'
import { listReferences } from '@/lib/registry/rotation/references'

export const GET = api(({ app, caller, request }) =>
  Response.json({ items: listReferences(app, caller, readQuery(request, referencesQuery).q) }),
)
