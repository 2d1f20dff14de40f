import { z } from 'zod'
import { auditFiltersSchema } from '@/lib/connector/history'
import { api } from '@/lib/http/api'
import { readQuery } from '@/lib/http/read-request'
import { listEvents } from '@/lib/registry/history/list-events'

const query = auditFiltersSchema.extend({
  limit: z.coerce.number().int().min(1).optional(),
  cursor: z.coerce.number().int().min(0).optional(),
})

export const GET = api(async ({ app, request }) => Response.json(await listEvents(app, readQuery(request, query))))
