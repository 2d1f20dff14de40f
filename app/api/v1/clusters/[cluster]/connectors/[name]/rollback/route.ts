import { rollbackBody } from '@/lib/contract/requests/history'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody, readPrecondition } from '@/lib/entry/http/read-request'
import { revivalResponse } from '@/lib/entry/http/revival'
import { planRollback } from '@/lib/services/history/roll-back'

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const rollback = { ...(await readBody(request, rollbackBody)), ...readPrecondition(request) }
  return revivalResponse(app, caller, await planRollback(app, caller, params, rollback), rollback.dryRun)
})
