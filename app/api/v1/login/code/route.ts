import { codeRequestSchema } from '@/lib/auth/login-request'
import { issueCode } from '@/lib/auth/personal-tokens'
import { Problem } from '@/lib/connector/problem'
import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'

export const POST = api(async ({ app, request, credential }) => {
  if (!credential || credential.token)
    throw new Problem('forbidden', 'A token cannot make another. Confirm the login in a browser.')
  const { challenge } = await readBody(request, codeRequestSchema)
  return Response.json({ code: await issueCode(app.settings, credential, challenge) })
})
