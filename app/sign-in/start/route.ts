import { cookies } from 'next/headers'
import { authorizationParams } from '@/lib/adapters/oidc/offline-access'
import { returnPath, SIGNED_OUT_COOKIE } from '@/lib/entry/auth/return-path'
import { signIn } from '@/lib/entry/auth/session'
import { serving } from '@/lib/entry/server/process'

export async function GET(request: Request): Promise<Response> {
  const { url, auth } = serving().settings
  const query = new URL(request.url).searchParams
  // The provider sends people back to `url`, so the cookies of a sign-in have to be set there too.
  const host = request.headers.get('X-Forwarded-Host') ?? request.headers.get('Host')
  if (host !== new URL(url).host && !query.has('moved')) {
    query.set('moved', '')
    return Response.redirect(`${url}/sign-in/start?${query}`, 303)
  }

  const redirectTo = returnPath(query.get('next'), url)
  const params = authorizationParams(auth.oidc, (await cookies()).has(SIGNED_OUT_COOKIE))
  const failed = `${url}/sign-in?${new URLSearchParams({ error: 'Configuration', next: redirectTo })}`
  const location: string = await signIn('oidc', { redirect: false, redirectTo }, params).catch(() => failed)
  return new Response(null, { status: 303, headers: { Location: location } })
}
