import { Problem } from '@/lib/base/problem'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { heldChanges } from '@/lib/services/connectors/held-write'

export const GET = api<ConnectorKey>(({ app, params }) => {
  const changes = heldChanges(app, params)
  if (!changes) throw new Problem('not-found', `No outside write to "${params.name}" is waiting.`)
  return Response.json({ changes })
})
