import { decode, encode } from 'next-auth/jwt'
import { z } from 'zod'
import { challengeFor } from '@/lib/adapters/oidc/pkce'
import { Keyring } from '@/lib/adapters/records/keyring'
import type { Settings } from '@/lib/adapters/settings/schema'
import { Problem } from '@/lib/base/problem'
import { iso } from '@/lib/base/time'
import { CODE_MINUTES } from '@/lib/contract/login-request'
import { newId, type Credential, type Sessions } from './sessions'

/**
 * What `patchbay login` gets: the ids of a sign-in and of a token in it, encrypted. The sessions topic says whether it
 * is still valid, and for whom. A code, a token and a session's cookie each have a key of their own, and none opens as
 * another.
 */

const TOKEN_PREFIX = 'pbu_'
/** The envelope outlives the `endsAt` in it, so that a token that has ended can be told from a wrong one. */
const ENVELOPE_SECONDS = 10 * 365 * 24 * 60 * 60

const idsSchema = z.object({ signIn: z.string(), token: z.string() })
const tokenSchema = idsSchema.extend({ endsAt: z.number() })
const codeSchema = idsSchema.extend({ challenge: z.string(), exchangeBy: z.number() })
type Token = z.infer<typeof tokenSchema>

type Purpose = 'login code' | 'personal token'
type Issuer = Pick<Settings, 'keys' | 'url'>

/** With the address as salt, two installations that share a key still refuse each other's tokens. */
const keysFor = ({ keys, url }: Issuer, purpose: Purpose): { secret: string[]; salt: string } => ({
  secret: new Keyring(keys).secretsFor(purpose),
  salt: url,
})

const encrypt = (issuer: Issuer, purpose: Purpose, token: Token | z.infer<typeof codeSchema>): Promise<string> =>
  encode({ ...keysFor(issuer, purpose), token, maxAge: ENVELOPE_SECONDS })

const decrypt = (issuer: Issuer, purpose: Purpose, token: string): Promise<unknown> =>
  decode({ ...keysFor(issuer, purpose), token }).catch(() => undefined)

/** The code holds the id of the token that it will make, which is why it works once. */
export function issueCode(issuer: Issuer, { signIn }: Credential, challenge: string): Promise<string> {
  const exchangeBy = Date.now() + CODE_MINUTES * 60_000
  return encrypt(issuer, 'login code', { signIn, token: newId(), challenge, exchangeBy })
}

export async function exchangeCode(
  issuer: Issuer,
  sessions: Sessions,
  code: string,
  verifier: string,
): Promise<{ token: string; name: string; expires: string }> {
  const refusal = (why: string): Problem => new Problem('bad-request', `${why} Run "patchbay login" again.`)
  const opened = codeSchema.safeParse(await decrypt(issuer, 'login code', code)).data
  if (!opened) throw refusal('The code is incomplete, or is not from this server.')
  if (opened.challenge !== challengeFor(verifier)) throw refusal('The code belongs to another login.')
  if (opened.exchangeBy <= Date.now()) throw refusal(`The code has expired: it lasts ${CODE_MINUTES} minutes.`)
  const ids = idsSchema.parse(opened)
  const { identity, endsAt } = await sessions.addToken(ids)
  const token = TOKEN_PREFIX + (await encrypt(issuer, 'personal token', { ...ids, endsAt }))
  return { token, name: identity.name, expires: iso(endsAt) }
}

export const isPersonalToken = (token: string): boolean => token.startsWith(TOKEN_PREFIX)

/** It may have ended. */
export async function openPersonalToken(issuer: Issuer, token: string): Promise<Token | undefined> {
  return tokenSchema.safeParse(await decrypt(issuer, 'personal token', token.slice(TOKEN_PREFIX.length))).data
}
