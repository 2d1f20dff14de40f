import { api } from '@/lib/http/api'
import { rollbackBody } from '@/lib/http/history-schemas'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { revivalResponse } from '@/lib/http/revival'
import type { Place } from '@/lib/registry/app'
import { planRollback } from '@/lib/registry/history/roll-back'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const rollback = { ...(await readBody(request, rollbackBody)), ...readPrecondition(request) }
  return revivalResponse(app, caller, await planRollback(app, caller, params, rollback), rollback.dryRun)
})
