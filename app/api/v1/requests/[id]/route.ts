import { api } from '@/lib/http/api'
import { getRequest } from '@/lib/registry/requests/read'

export const GET = api<{ id: string }>(({ app, caller, params }) => Response.json(getRequest(app, caller, params.id)))
