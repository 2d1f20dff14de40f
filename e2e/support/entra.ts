import { randomBytes } from 'node:crypto'
import { createServer } from 'node:http'
import { loadProvider, newSigningKeys } from '@/lib/entry/demo/identity-provider'
import { memoryAdapter } from '@/lib/entry/demo/identity-store'
import { listen } from '@/lib/entry/demo/loopback'

const HOUR = 3600

type Outcome = { claims: Record<string, unknown> } | { error: string; error_description: string }

/**
 * A stand-in for Entra ID: `oidc-provider`, with claims in Entra ID's shape. There is no `email_verified` and no scope
 * `groups`, and userinfo has only the name and the address. It shows no page, and answers as `answerWith` last said.
 */
export async function startEntra(appUrl: string) {
  const server = createServer()
  const { port, close } = await listen(server)
  const issuer = `http://127.0.0.1:${port}`
  const client = { clientId: 'patchbay', clientSecret: randomBytes(16).toString('hex') }
  const people = new Map<string, Record<string, unknown>>()
  let outcome: Outcome

  const Provider = await loadProvider()
  const provider = new Provider(issuer, {
    adapter: memoryAdapter,
    clients: [
      {
        client_id: client.clientId,
        client_secret: client.clientSecret,
        redirect_uris: [`${appUrl}/api/auth/callback/oidc`],
      },
    ],
    jwks: newSigningKeys(),
    cookies: { keys: [randomBytes(32).toString('base64url')] },
    claims: {
      openid: ['sub', 'groups', 'xms_edov'],
      profile: ['name', 'preferred_username'],
      email: ['email'],
    },
    conformIdTokenClaims: false,
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: HOUR, Grant: HOUR, IdToken: HOUR, Interaction: HOUR, Session: HOUR },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: (use) => (use === 'id_token' ? { sub, ...people.get(sub) } : { sub, email: people.get(sub)!.email }),
    }),
    async loadExistingGrant({ oidc }) {
      const grant = new oidc.provider.Grant({ clientId: client.clientId, accountId: oidc.session?.accountId })
      grant.addOIDCScope('openid profile email')
      await grant.save()
      return grant
    },
  })
  const protocol = provider.callback()
  server.on('request', (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return void protocol(request, response)
    if ('error' in outcome) return void provider.interactionFinished(request, response, outcome)
    const accountId = `person-${people.size}`
    people.set(accountId, outcome.claims)
    void provider.interactionFinished(request, response, { login: { accountId } })
  })

  return {
    oidc: { issuer, ...client, scopes: ['openid', 'profile', 'email'] },
    answerWith: (next: Outcome) => void (outcome = next),
    /** As when the secret is replaced at the provider alone. */
    async replaceSecret() {
      Object.assign((await provider.Client.find(client.clientId))!, { clientSecret: randomBytes(16).toString('hex') })
    },
    close,
  }
}
