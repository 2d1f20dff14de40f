import * as oauth from 'oauth4webapi'
import pTimeout from 'p-timeout'
import { Agent, fetch } from 'undici'
import { z } from 'zod'
import { basicAuth, callOptions } from '@/lib/adapters/oidc/client'
import type { MskIamSettings, OauthSettings } from '@/lib/adapters/settings/connections'
import { CredentialError, readTls, TOKEN } from '@/lib/adapters/settings/credential-files'

/** Shorter than the store's deadlines, so that a silent endpoint gets the blame, and not Kafka. */
const REQUEST_MS = 4000
/** For an issuer that has no deadline of its own, as AWS's credential chain. */
const RENEWAL_MS = 10_000
const RETRY_MS = 2000
const ASSUMED_SECONDS = 120

export interface Token {
  value: string
  expiresAt: number
}

/** Kafka needs only the access token. The library would also demand a token type, and an issuer for any ID token. */
const grantSchema = z.object({
  access_token: z.string().regex(TOKEN),
  expires_in: z.coerce.number().positive().catch(ASSUMED_SECONDS),
})
/** The standard's code alone: a description may quote the request. */
const refusalSchema = z.object({ error: z.string().regex(/^[a-z]+(_[a-z]+)+$/) })

/**
 * Shares one token among all connections, and renews it halfway through its life. While that fails, the old one
 * serves until it expires, and the issuer is asked once in two seconds at most.
 */
export function keepFresh(obtain: () => Promise<Token>): () => Promise<string> {
  let held: Token | undefined
  let latest: Promise<Token>
  let renewAt = 0

  async function renew(): Promise<Token> {
    renewAt = Infinity
    const message = new CredentialError(`no token came within ${RENEWAL_MS / 1000} s`)
    try {
      held = await pTimeout<Token>(obtain(), { milliseconds: RENEWAL_MS, message })
      renewAt = (Date.now() + held.expiresAt) / 2
      return held
    } catch (error) {
      renewAt = Date.now() + RETRY_MS
      throw error
    }
  }

  return async () => {
    if (Date.now() >= renewAt) (latest = renew()).catch(() => {})
    return (held && Date.now() < held.expiresAt ? held : await latest).value
  }
}

/** OAuth's client-credentials grant. */
export async function requestToken(settings: OauthSettings): Promise<Token> {
  const { tokenUrl = '', clientId = '', clientSecret = '', scope, audience, ca } = settings
  const endpoint = `the token endpoint at ${new URL(tokenUrl).origin}`
  const parameters = { ...(scope && { scope }), ...(audience && { audience }) }
  const dispatcher = new Agent({ connect: readTls({ ca }) })
  const askedAt = Date.now()
  try {
    const response = await oauth
      .clientCredentialsGrantRequest(
        { issuer: tokenUrl, token_endpoint: tokenUrl },
        { client_id: clientId },
        basicAuth({ clientId, clientSecret }),
        parameters,
        {
          ...callOptions(REQUEST_MS),
          [oauth.customFetch]: (url, init) =>
            fetch(url, { ...init, dispatcher }) as Promise<unknown> as Promise<Response>,
        },
      )
      .catch(({ name, cause }: Error) => {
        throw new CredentialError(
          `${endpoint} cannot be reached (${(cause as NodeJS.ErrnoException | undefined)?.code ?? name})`,
        )
      })
    const json = await response.json().catch(() => undefined)
    const grant = grantSchema.safeParse(json).data
    if (grant) return { value: grant.access_token, expiresAt: askedAt + grant.expires_in * 1000 }
    const code = refusalSchema.safeParse(json).data?.error
    throw new CredentialError(`${endpoint} gave no token (HTTP ${response.status}${code ? `, ${code}` : ''})`)
  } finally {
    await dispatcher.destroy()
  }
}

/** The signer brings much of AWS's SDK with it, so only those who use it load it. */
export async function signForMsk({ region, roleArn }: MskIamSettings): Promise<Token> {
  const { signer } = await import('./msk-signer')
  try {
    const { token, expiryTime } = await (roleArn
      ? signer.generateAuthTokenFromRole({ region, awsRoleArn: roleArn, awsRoleSessionName: 'patchbay' })
      : signer.generateAuthToken({ region }))
    return { value: token, expiresAt: expiryTime }
  } catch (error) {
    throw new CredentialError(`AWS gave no credentials for MSK: ${(error as Error).message}`)
  }
}
