import { z } from 'zod'
import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { restartUsers } from '@/lib/registry/rotation/references'

const body = z.strictObject({ reference: z.string() })

export const POST = api(async ({ app, caller, request }) =>
  Response.json({ results: await restartUsers(app, caller, (await readBody(request, body)).reference) }),
)
