import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { referenceBody } from '@/lib/http/schemas'
import { restartUsers } from '@/lib/registry/rotation/references'

export const POST = api(async ({ app, caller, request }) =>
  Response.json({ results: await restartUsers(app, caller, (await readBody(request, referenceBody)).reference) }),
)
