import { Problem } from '@/lib/base/problem'
import { currentSession } from '@/lib/entry/auth/session'
import { readyApp, serving } from '@/lib/entry/server/process'
import { bearerOf, type Authentication } from '@/lib/services/sessions/callers'

/** A browser sends its cookies along whoever asks it to, so a change by session must come from our own pages. */
export function requireOwnOrigin(request: Request): void {
  const origin = request.headers.get('Origin')
  const site = request.headers.get('Sec-Fetch-Site')
  const foreign = origin ? origin !== new URL(serving().settings.url).origin : site !== null && site !== 'same-origin'
  if (foreign)
    throw new Problem('forbidden', `Requests from another origin than ${serving().settings.url} are refused.`)
}

export async function authenticate(request: Request): Promise<Authentication> {
  const authorization = request.headers.get('Authorization')
  if (authorization !== null) {
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1]
    if (!token) throw new Problem('unauthenticated', 'The Authorization header must be "Bearer TOKEN".')
    return bearerOf(serving().settings, () => readyApp().sessions, token)
  }
  const session = await currentSession()
  if (!session) throw new Problem('unauthenticated', 'Sign in, or send "Authorization: Bearer TOKEN".')
  if (request.method !== 'GET' && request.method !== 'HEAD') requireOwnOrigin(request)
  return session
}
