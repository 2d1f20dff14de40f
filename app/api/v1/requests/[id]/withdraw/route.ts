import { api } from '@/lib/entry/http/api'
import { withdrawRequest } from '@/lib/services/requests/withdraw'

export const POST = api<{ id: string }>(async ({ app, caller, params }) =>
  Response.json(await withdrawRequest(app, caller, params.id)),
)
