import { z } from 'zod'
import { api } from '@/lib/http/api'
import { readQuery } from '@/lib/http/read-request'
import { listReferences } from '@/lib/registry/rotation/references'

const query = z.object({ q: z.string().optional() })

export const GET = api(({ app, caller, request }) =>
  Response.json({ items: listReferences(app, caller, readQuery(request, query).q) }),
)
