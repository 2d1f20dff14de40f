import { randomBytes } from 'node:crypto'
import { genericTokenEndpointRequest } from 'oauth4webapi'
import { z } from 'zod'
import { basicAuth, callOptions } from '@/lib/adapters/oidc/client'
import { authorizationParams } from '@/lib/adapters/oidc/offline-access'
import { challengeFor } from '@/lib/adapters/oidc/pkce'
import type { Settings } from '@/lib/adapters/settings/schema'
import { SIGN_IN_ADVICE, signInErrorFor } from '@/lib/domain/access/sign-in-errors'
import { attempt, CALL_MS, type Attempt } from './attempt'
import { findingsFor, clipped, few, sentence, type Finding } from './finding'

type Client = Pick<Settings['auth']['oidc'], 'clientId' | 'clientSecret' | 'scopes'> & { redirectUri: string }

export interface Endpoints {
  authorization_endpoint: string
  token_endpoint: string
  scopes_supported?: string[]
}

/** An endpoint's status, and the OAuth error that it gave, if any. */
export interface OauthResponse {
  status: number
  error?: string
  description?: string
}

const RISK = 'Every sign-in fails.'
const errorSchema = z.object({ error: z.string(), error_description: z.string().optional().catch(undefined) })
const random = (): string => randomBytes(32).toString('base64url')

function answerOf({ status }: Response, fields: unknown, { clientSecret }: Client): OauthResponse {
  const { error, error_description } = errorSchema.safeParse(fields).data ?? {}
  return { status, error, description: error_description?.replaceAll(clientSecret, '[hidden]') }
}

/** Starts a sign-in with `prompt=none`. The provider checks the request, and then says that nobody is signed in. */
async function authorize(endpoint: string, client: Client): Promise<OauthResponse> {
  const url = new URL(endpoint)
  const query = {
    response_type: 'code',
    client_id: client.clientId,
    redirect_uri: client.redirectUri,
    scope: client.scopes.join(' '),
    state: random(),
    nonce: random(),
    code_challenge: challengeFor(random()),
    code_challenge_method: 'S256',
    prompt: 'none',
  }
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value)
  const response = await fetch(url, { redirect: 'manual', signal: AbortSignal.timeout(CALL_MS) })
  await response.body?.cancel()
  const { searchParams } = new URL(response.headers.get('Location') ?? '/', url)
  return answerOf(response, Object.fromEntries(searchParams), client)
}

/** Redeems a made-up code as a sign-in would. The provider checks the client's secret, and then refuses the code. */
async function redeem(endpoint: string, client: Client): Promise<OauthResponse> {
  const response = await genericTokenEndpointRequest(
    { issuer: endpoint, token_endpoint: endpoint },
    { client_id: client.clientId },
    basicAuth(client),
    'authorization_code',
    { code: random(), code_verifier: random(), redirect_uri: client.redirectUri },
    callOptions(CALL_MS),
  )
  return answerOf(response, await response.json().catch(() => undefined), client)
}

const said = ({ status, error, description }: OauthResponse): string =>
  clipped([error ?? `HTTP ${status}`, description].filter(Boolean).join(': '))

const isOutage = ({ status, error }: OauthResponse): boolean =>
  status >= 500 || status === 429 || error === 'temporarily_unavailable' || error === 'server_error'

function unchecked(check: string, what: string, { value, failure }: Attempt<OauthResponse>): Finding {
  return findingsFor(check, 'Identity provider').warning(
    sentence(`${what} could not be checked: ${value ? said(value) : failure}`),
    {
      risk: 'Sign-ins may fail.',
      cure: 'Sign in once. If that fails, the log of Patchbay has the reason.',
    },
  )
}

export function checkSecret(redeemed: Attempt<OauthResponse>): Finding {
  const { ok, danger } = findingsFor('identity-client', 'Identity provider')
  const answer = redeemed.value
  if (answer?.error === 'invalid_grant') return ok('It does not refuse the client id and secret.')
  if (answer && (answer.status === 401 || signInErrorFor(answer.error ?? '') === 'client')) {
    return danger(`It refuses the client id or secret (${said(answer)}).`, {
      risk: RISK,
      cure: SIGN_IN_ADVICE.client.cure,
    })
  }
  return unchecked('identity-client', 'The client secret', redeemed)
}

/** These say only that a person would have to act next. */
const NEEDS_A_PERSON = /^(login|interaction|consent|account_selection)_required$/

export function checkRequest(
  { scopes, redirectUri }: Pick<Client, 'scopes' | 'redirectUri'>,
  listed: string[] | undefined,
  authorized: Attempt<OauthResponse>,
): Finding {
  const { ok, warning, danger } = findingsFor('identity-request', 'Identity provider')
  const answer = authorized.value
  const unlisted = scopes.filter((scope) => listed && !listed.includes(scope))
  const { cure } = SIGN_IN_ADVICE.scope
  if (!answer || isOutage(answer)) return unchecked('identity-request', 'The scopes and the redirect URI', authorized)
  if (signInErrorFor(answer.error ?? '', answer.description) === 'scope') {
    const which = unlisted.length > 0 ? `the scope ${few(unlisted)}` : 'a scope'
    return danger(`It refuses ${which} (${said(answer)}).`, { risk: RISK, cure })
  }
  if (answer.error ? !NEEDS_A_PERSON.test(answer.error) : answer.status === 400) {
    return danger(`It refuses to start a sign-in (${said(answer)}).`, {
      risk: RISK,
      cure: `Check auth.oidc.clientId, and that the client has the authorization code flow and the redirect URI ${redirectUri}.`,
    })
  }
  // A provider may ignore a scope that it does not know, or refuse it only once a person has signed in.
  if (unlisted.length > 0) {
    return warning(`It does not list the scope ${few(unlisted)}. It lists ${few(listed!)}.`, {
      risk: 'Sign-ins may fail, or come without the claims of that scope.',
      cure,
    })
  }
  if (!answer.error && answer.status > 400)
    return unchecked('identity-request', 'The scopes and the redirect URI', authorized)
  return ok('It does not refuse the scopes or the redirect URI.')
}

/** Tries both halves of a sign-in as far as they go without a person. */
export async function inspectClient({ url, auth }: Settings, endpoints: Endpoints): Promise<Finding[]> {
  const scopes = authorizationParams(auth.oidc, false).scope!.split(' ')
  const client = { ...auth.oidc, scopes, redirectUri: `${url}/api/auth/callback/oidc` }
  const [authorized, redeemed] = await Promise.all([
    attempt(authorize(endpoints.authorization_endpoint, client), CALL_MS),
    attempt(redeem(endpoints.token_endpoint, client), CALL_MS),
  ])
  return [checkSecret(redeemed), checkRequest(client, endpoints.scopes_supported, authorized)]
}
