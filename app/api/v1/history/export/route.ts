import { eventsExportQuery } from '@/lib/contract/requests/history'
import { api } from '@/lib/entry/http/api'
import { readQuery } from '@/lib/entry/http/read-request'
import { exportEvents } from '@/lib/services/history/export-events'

const TYPES = { csv: 'text/csv; charset=utf-8', json: 'application/json' }

export const GET = api(async ({ app, request }) => {
  const { format, ...filters } = readQuery(request, eventsExportQuery)
  return new Response(await exportEvents(app, filters, format), {
    headers: { 'Content-Type': TYPES[format], 'Content-Disposition': `attachment; filename="audit.${format}"` },
  })
})
