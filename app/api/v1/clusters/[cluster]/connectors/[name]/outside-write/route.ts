import { Problem } from '@/lib/base/problem'
import { api } from '@/lib/entry/http/api'
import type { Place } from '@/lib/services/app'
import { heldChanges } from '@/lib/services/requests/held-write'

export const GET = api<Place>(({ app, params }) => {
  const changes = heldChanges(app, params)
  if (!changes) throw new Problem('not-found', `No outside write to "${params.name}" is waiting.`)
  return Response.json({ changes })
})
