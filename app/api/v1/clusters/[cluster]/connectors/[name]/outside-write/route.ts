import { Problem } from '@/lib/connector/problem'
import { api } from '@/lib/http/api'
import type { Place } from '@/lib/registry/app'
import { heldChanges } from '@/lib/registry/requests/held-write'

export const GET = api<Place>(({ app, params }) => {
  const changes = heldChanges(app, params)
  if (!changes) throw new Problem('not-found', `No outside write to "${params.name}" is waiting.`)
  return Response.json({ changes })
})
