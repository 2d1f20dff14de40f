import { requestsQuery } from '@/lib/contract/requests/review'
import { api } from '@/lib/entry/http/api'
import { readQuery } from '@/lib/entry/http/read-request'
import { listRequests } from '@/lib/services/requests/read'

export const GET = api(({ app, caller, request }) =>
  Response.json(listRequests(app, caller, readQuery(request, requestsQuery))),
)
