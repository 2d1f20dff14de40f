import { exchangeRequestSchema } from '@/lib/contract/login-request'
import { problemResponse } from '@/lib/entry/http/problem-response'
import { readBody } from '@/lib/entry/http/read-request'
import { readyApp, serving } from '@/lib/entry/server/process'
import { exchangeCode } from '@/lib/services/sessions/personal-tokens'

/** Needs no sign-in: the code and its verifier are the proof. */
export async function POST(request: Request): Promise<Response> {
  const { settings, log } = serving()
  let response: Response
  try {
    const { code, verifier } = await readBody(request, exchangeRequestSchema, 1)
    const login = await exchangeCode(settings, readyApp().sessions, code, verifier)
    log.info({ user: login.name, expires: login.expires }, 'a personal token was issued')
    response = Response.json(login)
  } catch (error) {
    response = problemResponse(error, log)
  }
  response.headers.set('Cache-Control', 'no-store')
  return response
}
