import { api } from '@/lib/http/api'
import { eventsQuery } from '@/lib/http/history-schemas'
import { readQuery } from '@/lib/http/read-request'
import { listEvents } from '@/lib/registry/history/list-events'

export const GET = api(async ({ app, request }) =>
  Response.json(await listEvents(app, readQuery(request, eventsQuery))),
)
