import { createPrivateKey, generateKeyPairSync, randomBytes } from 'node:crypto'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import { text } from 'node:stream/consumers'
import type { Configuration, default as Provider } from 'oidc-provider'
import { ACCOUNT_NAMES, ACCOUNTS, isAccount } from './accounts'
import { memoryAdapter } from './identity-store'
import { listen } from './loopback'
import { errorPage, signInPage } from './sign-in-page'

export const CLIENT_ID = 'patchbay'
const SCOPES = 'openid email profile groups'
const HOUR = 3600
const MONTH = 30 * 24 * HOUR

export interface IdentityProviderOptions {
  /** The addresses of the web apps that may sign people in. */
  appUrls: string[]
  clientSecret: string
  port?: number
  /** The address to listen on, for a container. The issuer is on loopback all the same. */
  host?: string
  /** Further groups that every account is in. */
  moreGroups?: string[]
  /** By default, new ones. */
  signingKeys?: Configuration['jwks']
}

/** What the provider's admin can change while it runs. */
export interface Directory {
  /** By account. One that is taken out is disabled. */
  groups: Map<string, string[]>
  refreshTokens: boolean
}

export type IdentityProvider = Awaited<ReturnType<typeof startIdentityProvider>>

/** A real OpenID Connect provider on loopback, where anyone may sign in as any of the demo's accounts. */
export async function startIdentityProvider(options: IdentityProviderOptions) {
  const OpenIdProvider = await loadProvider()
  const server = createServer()
  const { port, close } = await listen(server, options.port, options.host)
  const issuer = `http://127.0.0.1:${port}`
  const groups = new Map<string, string[]>(ACCOUNT_NAMES.map((name) => [name, ACCOUNTS[name].groups]))
  const directory: Directory = { groups, refreshTokens: true }
  const provider = new OpenIdProvider(issuer, configuration(options, directory))
  const protocol = provider.callback()
  server.on('request', (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return void protocol(request, response)
    chooseAccount(provider, request, response).catch(() => send(response, 400, errorPage('This sign-in has expired')))
  })
  return { issuer, directory, stop: close }
}

/** On Node 20, where it works, the library warns of an unsupported runtime as it loads. */
export async function loadProvider(): Promise<typeof Provider> {
  const { warn } = console
  console.warn = (...args: unknown[]) => void (String(args[0]).includes('Unsupported runtime') || warn(...args))
  try {
    return (await import('oidc-provider')).default
  } finally {
    console.warn = warn
  }
}

async function chooseAccount(provider: Provider, request: IncomingMessage, response: ServerResponse): Promise<void> {
  await provider.interactionDetails(request, response)
  const accountId = new URLSearchParams(await text(request)).get('account') ?? ''
  if (request.method !== 'POST' || !isAccount(accountId)) return send(response, 200, signInPage())
  await provider.interactionFinished(request, response, { login: { accountId } }, { mergeWithLastSubmission: false })
}

function send(response: ServerResponse, status: number, html: string): void {
  response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', 'cache-control': 'no-store' }).end(html)
}

export function newSigningKeys(): Configuration['jwks'] {
  // The key goes through PEM, since Node can deadlock when it exports a key that it has just generated as a JWK.
  const { privateKey: pem } = generateKeyPairSync('rsa', {
    modulusLength: 2048,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  })
  const privateKey = createPrivateKey(pem)
  return { keys: [privateKey.export({ format: 'jwk' })] }
}

function configuration(
  { appUrls, clientSecret, moreGroups = [], signingKeys = newSigningKeys() }: IdentityProviderOptions,
  directory: Directory,
): Configuration {
  return {
    adapter: memoryAdapter,
    clients: [
      {
        client_id: CLIENT_ID,
        client_secret: clientSecret,
        grant_types: ['authorization_code', 'refresh_token'],
        redirect_uris: appUrls.map((url) => `${url}/api/auth/callback/oidc`),
      },
    ],
    jwks: signingKeys,
    cookies: { keys: [randomBytes(32).toString('base64url')] },
    pkce: { required: () => true },
    claims: { openid: ['sub'], email: ['email', 'email_verified'], profile: ['name'], groups: ['groups'] },
    conformIdTokenClaims: false,
    features: { devInteractions: { enabled: false }, rpInitiatedLogout: { enabled: false } },
    ttl: { AccessToken: HOUR, Grant: MONTH, IdToken: HOUR, Interaction: HOUR, RefreshToken: MONTH, Session: HOUR },
    issueRefreshToken: () => directory.refreshTokens,
    // Like the strictest providers, it lets each refresh token work once. Using one twice ends its grant.
    rotateRefreshToken: true,
    // Choosing another account in the same browser leaves the first one's personal tokens alone.
    expiresWithSession: () => false,
    clientBasedCORS: () => false,
    findAccount(_context, sub) {
      const own = directory.groups.get(sub)
      if (!own) return undefined
      const groups = [...moreGroups, ...own]
      const claims = { sub, name: sub, email: `${sub}@example.com`, email_verified: true, groups }
      return { accountId: sub, claims: () => claims }
    },
    // Granting every scope up front leaves out the consent screen.
    async loadExistingGrant({ oidc }) {
      const grant = new oidc.provider.Grant({ clientId: CLIENT_ID, accountId: oidc.session?.accountId })
      grant.addOIDCScope(SCOPES)
      await grant.save()
      return grant
    },
    renderError(context, { error, error_description }) {
      context.type = 'html'
      context.body = errorPage(error_description ?? error)
    },
  }
}
