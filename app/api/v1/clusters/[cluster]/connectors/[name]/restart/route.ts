import { z } from 'zod'
import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { noContent } from '@/lib/http/responses'
import { comment } from '@/lib/http/schemas'
import type { Place } from '@/lib/registry/app'
import { restartConnector } from '@/lib/registry/restart-connector'

const scope = z.union([z.enum(['all', 'failed']), z.int().min(0)], { error: 'Give "all", "failed" or a task\'s id.' })
const body = z.strictObject({ scope: scope.default('all'), comment })

export const POST = api<Place>(async ({ app, caller, params, request }) => {
  await restartConnector(app, caller, params, await readBody(request, body))
  return noContent()
})
