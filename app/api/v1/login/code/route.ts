import { Problem } from '@/lib/base/problem'
import { codeRequestSchema } from '@/lib/contract/login-request'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { issueCode } from '@/lib/services/sessions/personal-tokens'

export const POST = api(async ({ app, request, credential }) => {
  if (!credential || credential.token)
    throw new Problem('forbidden', 'A token cannot make another. Confirm the login in a browser.')
  const { challenge } = await readBody(request, codeRequestSchema)
  return Response.json({ code: await issueCode(app.settings, credential, challenge) })
})
