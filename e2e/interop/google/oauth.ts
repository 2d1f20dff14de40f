import { unique } from '@/e2e/support/names'
import { refusal, type Route } from './rest'

/** What a URI would change. It has no line break, since no credential of Google's has one. */
const AWKWARD = 'a+b %41 c&d=e?f#g/'

/** Google's token endpoint for one user, whose access token has expired, so every connector has to refresh it. */
export function oauthStandIn() {
  const login = {
    clientId: `client ${AWKWARD}`,
    clientSecret: `secret ${AWKWARD}`,
    refreshToken: `1//refresh ${AWKWARD}`,
    accessToken: 'ya29.expired',
  }
  const token = unique('access-token')
  const route: Route = [
    'POST',
    /^oauth2\.googleapis\.com\/token$/,
    ({ body }) => {
      const form = new URLSearchParams(body.toString())
      const given = ['client_id', 'client_secret', 'refresh_token'].map((name) => form.get(name))
      if (given.join('\n') !== [login.clientId, login.clientSecret, login.refreshToken].join('\n'))
        return Response.json({ error: 'invalid_grant', error_description: given.join() }, { status: 400 })
      return { access_token: token, expires_in: 3600, token_type: 'Bearer' }
    },
  ]
  const asUser = ([method, url, handler]: Route): Route => [
    method,
    url,
    (call) => (call.headers.authorization === `Bearer ${token}` ? handler(call) : refusal(401, 'Invalid Credentials')),
  ]
  return { login, route, asUser }
}
