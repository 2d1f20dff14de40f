import { eventsQuery } from '@/lib/contract/requests/history'
import { api } from '@/lib/entry/http/api'
import { readQuery } from '@/lib/entry/http/read-request'
import { listEvents } from '@/lib/services/history/list-events'

export const GET = api(async ({ app, request }) =>
  Response.json(await listEvents(app, readQuery(request, eventsQuery))),
)
