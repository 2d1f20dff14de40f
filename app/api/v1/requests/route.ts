import { api } from '@/lib/http/api'
import { readQuery } from '@/lib/http/read-request'
import { requestsQuery } from '@/lib/http/request-schemas'
import { listRequests } from '@/lib/registry/requests/read'

export const GET = api(({ app, caller, request }) =>
  Response.json(listRequests(app, caller, readQuery(request, requestsQuery))),
)
