import { api } from '@/lib/entry/http/api'
import { getRequest } from '@/lib/services/requests/read'

export const GET = api<{ id: string }>(({ app, caller, params }) => Response.json(getRequest(app, caller, params.id)))
