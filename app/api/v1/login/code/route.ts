import { codeRequestSchema } from '@/lib/auth/login-request'
import { issueCode } from '@/lib/auth/personal-tokens'
import { currentSignIn } from '@/lib/auth/session'
import { Problem } from '@/lib/connector/problem'
import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { serving } from '@/lib/server/process'

export const POST = api(async ({ request }) => {
  // A request with a token has skipped the check of its origin, so a cookie that comes with it does not count.
  const signedIn = request.headers.has('Authorization') ? undefined : await currentSignIn()
  if (!signedIn) throw new Problem('forbidden', 'A token cannot make another. Confirm the login in a browser.')
  const { challenge } = await readBody(request, codeRequestSchema)
  return Response.json({ code: await issueCode(serving().settings, signedIn, challenge) })
})
