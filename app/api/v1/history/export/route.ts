import { z } from 'zod'
import { auditFiltersSchema } from '@/lib/connector/history'
import { api } from '@/lib/http/api'
import { readQuery } from '@/lib/http/read-request'
import { exportEvents } from '@/lib/registry/history/export-events'

const query = auditFiltersSchema.extend({ format: z.enum(['csv', 'json']).default('json') })
const TYPES = { csv: 'text/csv; charset=utf-8', json: 'application/json' }

export const GET = api(async ({ app, request }) => {
  const { format, ...filters } = readQuery(request, query)
  return new Response(await exportEvents(app, filters, format), {
    headers: { 'Content-Type': TYPES[format], 'Content-Disposition': `attachment; filename="audit.${format}"` },
  })
})
