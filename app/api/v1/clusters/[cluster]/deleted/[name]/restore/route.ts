import { api } from '@/lib/entry/http/api'
import { revivalBody } from '@/lib/contract/requests/history'
import { readBody } from '@/lib/entry/http/read-request'
import { revivalResponse } from '@/lib/entry/http/revival'
import type { Place } from '@/lib/services/app'
import { planRestore } from '@/lib/services/history/restore-deleted'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const restore = await readBody(request, revivalBody)
  return revivalResponse(app, caller, await planRestore(app, caller, params, restore), restore.dryRun)
})
