import { acceptDriftBody } from '@/lib/contract/requests/operating'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { noContent, savedResponse } from '@/lib/entry/http/responses'
import { acceptDrift } from '@/lib/services/drift/accept'

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const choice = { ...(await readBody(request, acceptDriftBody)), ...readPrecondition(request) }
  const saved = await acceptDrift(app, caller, params, choice)
  return saved ? savedResponse(saved) : noContent()
})
