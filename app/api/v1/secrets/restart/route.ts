import { referenceBody } from '@/lib/contract/requests/connectors'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { restartUsers } from '@/lib/services/secrets/references'

export const POST = api(async ({ app, caller, request }) =>
  Response.json({ results: await restartUsers(app, caller, (await readBody(request, referenceBody)).reference) }),
)
