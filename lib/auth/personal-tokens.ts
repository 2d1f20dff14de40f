import { decode, encode } from 'next-auth/jwt'
import { z } from 'zod'
import { CLAIM_PROBLEMS } from '@/lib/connector/claim-problems'
import { Problem } from '@/lib/connector/problem'
import { Keyring } from '@/lib/records/keyring'
import type { Settings } from '@/lib/settings/schema'
import { challengeFor } from './login-request'

/**
 * What `patchbay login` gets: a session's identity and end, encrypted, so that the server stores nothing. A code, a
 * token and a session's cookie each have a key of their own, and none opens as another.
 */

const TOKEN_PREFIX = 'pbu_'
const CODE_MINUTES = 5
/** The envelope outlives the `endsAt` in it, so that a token that has ended can be told from a wrong one. */
const ENVELOPE_SECONDS = 10 * 365 * 24 * 60 * 60

export const signedInSchema = z.object({
  identity: z.object({
    id: z.string(),
    name: z.string(),
    groups: z.array(z.string()),
    claimProblems: z.array(z.enum(CLAIM_PROBLEMS)).optional().catch(undefined),
  }),
  /** Groups are read only at sign-in, so using a session never makes it last longer. */
  endsAt: z.number(),
})
export type SignedIn = z.infer<typeof signedInSchema>

const codeSchema = signedInSchema.extend({ challenge: z.string(), exchangeBy: z.number() })

type Purpose = 'login code' | 'personal token'
type Issuer = Pick<Settings, 'keys' | 'url'>

/** With the address as salt, two installations that share a key still refuse each other's tokens. */
const keysFor = ({ keys, url }: Issuer, purpose: Purpose): { secret: string[]; salt: string } => ({
  secret: new Keyring(keys).secretsFor(purpose),
  salt: url,
})

const encrypt = (issuer: Issuer, purpose: Purpose, token: SignedIn | z.infer<typeof codeSchema>): Promise<string> =>
  encode({ ...keysFor(issuer, purpose), token, maxAge: ENVELOPE_SECONDS })

const decrypt = (issuer: Issuer, purpose: Purpose, token: string): Promise<unknown> =>
  decode({ ...keysFor(issuer, purpose), token }).catch(() => undefined)

export function issueCode(issuer: Issuer, { identity, endsAt }: SignedIn, challenge: string): Promise<string> {
  const exchangeBy = Math.min(endsAt, Date.now() + CODE_MINUTES * 60_000)
  return encrypt(issuer, 'login code', { identity, endsAt, challenge, exchangeBy })
}

export async function exchangeCode(
  issuer: Issuer,
  code: string,
  verifier: string,
): Promise<{ token: string; name: string; expires: string }> {
  const refusal = (why: string): Problem => new Problem('bad-request', `${why} Run "patchbay login" again.`)
  const opened = codeSchema.safeParse(await decrypt(issuer, 'login code', code)).data
  if (!opened) throw refusal('The code is incomplete, or is not from this server.')
  if (opened.challenge !== challengeFor(verifier)) throw refusal('The code belongs to another login.')
  if (opened.exchangeBy <= Date.now()) throw refusal(`The code has expired: it lasts ${CODE_MINUTES} minutes.`)
  const { identity, endsAt } = opened
  const token = TOKEN_PREFIX + (await encrypt(issuer, 'personal token', { identity, endsAt }))
  return { token, name: identity.name, expires: new Date(endsAt).toISOString() }
}

export const isPersonalToken = (token: string): boolean => token.startsWith(TOKEN_PREFIX)

/** It may have ended. */
export async function openPersonalToken(issuer: Issuer, token: string): Promise<SignedIn | undefined> {
  return signedInSchema.safeParse(await decrypt(issuer, 'personal token', token.slice(TOKEN_PREFIX.length))).data
}
