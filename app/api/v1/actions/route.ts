import { z } from 'zod'
import { BULK_ACTIONS } from '@/lib/connector/actions'
import { selectionSchema } from '@/lib/connector/selection'
import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { comment } from '@/lib/http/schemas'
import { actOnConnectors } from '@/lib/registry/act-on-connectors'

const body = z.strictObject({
  connectors: selectionSchema,
  action: z.enum(BULK_ACTIONS),
  dryRun: z.boolean().optional(),
  comment,
})

export const POST = api(async ({ app, caller, request }) =>
  Response.json({ items: await actOnConnectors(app, caller, await readBody(request, body)) }),
)
