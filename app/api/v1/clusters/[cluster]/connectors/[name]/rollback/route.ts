import { z } from 'zod'
import { SECRET_SOURCES } from '@/lib/connector/history'
import { api } from '@/lib/http/api'
import { readBody, readPrecondition } from '@/lib/http/read-request'
import { revivalBody, revivalResponse } from '@/lib/http/revival'
import type { Place } from '@/lib/registry/app'
import { planRollback } from '@/lib/registry/history/roll-back'

const body = revivalBody.extend({ revision: z.string().max(100), secrets: z.enum(SECRET_SOURCES).default('current') })

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  const rollback = { ...(await readBody(request, body)), ...readPrecondition(request) }
  return revivalResponse(app, caller, await planRollback(app, caller, params, rollback), rollback.dryRun)
})
