import { api } from '@/lib/http/api'
import { revivalBody } from '@/lib/http/history-schemas'
import { readBody } from '@/lib/http/read-request'
import { revivalResponse } from '@/lib/http/revival'
import type { Place } from '@/lib/registry/app'
import { planRestore } from '@/lib/registry/history/restore-deleted'

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const restore = await readBody(request, revivalBody)
  return revivalResponse(app, caller, await planRestore(app, caller, params, restore), restore.dryRun)
})
