import { api } from '@/lib/http/api'
import { withdrawRequest } from '@/lib/registry/requests/settle'

export const POST = api<{ id: string }>(async ({ app, caller, params }) =>
  Response.json(await withdrawRequest(app, caller, params.id)),
)
