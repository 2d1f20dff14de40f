import { revivalBody } from '@/lib/contract/requests/history'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { revivalResponse } from '@/lib/entry/http/revival'
import { planRestore } from '@/lib/services/history/restore-deleted'

export const POST = api<ConnectorKey>(async ({ app, caller, params, request }) => {
  const restore = await readBody(request, revivalBody)
  return revivalResponse(app, caller, await planRestore(app, caller, params, restore), restore.dryRun)
})
