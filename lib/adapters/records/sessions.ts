import { z } from 'zod'
import { tryJson } from '@/lib/base/json'
import { CLAIM_PROBLEMS } from '@/lib/domain/access/claim-problems'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Decode, Message } from '@/prisma-free-state/types'
import { decodeJson } from './json-record'
import type { Keyring } from './keyring'
import { FORMAT } from './revision'

/** The sessions topic: who is signed in. Only the web reads and writes it, and no backup holds it. */

const identitySchema = z.object({
  id: z.string(),
  name: z.string(),
  groups: z.array(z.string()),
  claimProblems: z.array(z.enum(CLAIM_PROBLEMS)).optional().catch(undefined),
})

/**
 * One sign-in at the provider. The browser's session and the personal tokens that were confirmed in it share the
 * record, since they share its refresh token. It is removed when the last of them ends.
 */
const signInSchema = z.object({
  kind: z.literal('sign-in'),
  identity: identitySchema,
  /** The groups that only the ID token gave. A refresh that returns no ID token says nothing of them. */
  idTokenGroups: z.array(z.string()),
  startedAt: z.number(),
  endsAt: z.number(),
  /** False once the browser has signed out. */
  browser: z.boolean(),
  /** A token that has ended stays listed while its login code lasts, so that the code cannot make it again. */
  tokens: z.array(z.object({ id: z.string(), issuedAt: z.number(), ended: z.boolean() })),
  refreshToken: z.string().optional(),
  /** Why the provider cannot be asked about all of it. */
  unchecked: z.enum(['no-refresh-token', 'no-id-token']).optional(),
  /** When the provider last confirmed the identity. */
  checkedAt: z.number(),
  /** Set while one replica uses the refresh token, and after a failure. No replica starts a re-check before then. */
  notBefore: z.number().optional(),
})
export type SignIn = z.infer<typeof signInSchema>

/** The latest that is known of someone. It outlasts their sign-ins for as long as they have a request to approve. */
const personSchema = z.object({
  kind: z.literal('person'),
  groups: z.array(z.string()),
  /** Who ended their access, unless the provider has confirmed them since. */
  endedBy: z.enum(['admin', 'provider']).optional(),
})
export type Person = z.infer<typeof personSchema>

const contentSchema = z.discriminatedUnion('kind', [signInSchema, personSchema])
export type SessionContent = z.infer<typeof contentSchema>

/** The whole content is sealed, so nobody who can write the topic can give themselves a group. */
const envelopeSchema = z.object({ format: z.literal(FORMAT), endsAt: z.number().optional(), sealed: z.string() })

export interface SessionRow {
  /** Differs with every write. */
  sealed: string
  /** In clear, so that a sign-in whose key is gone is removed in time all the same. */
  endsAt?: number
  /** Undefined if it does not open. */
  content?: SessionContent
}

export const SIGN_IN_PREFIX = 'sign-in/'
export const PERSON_PREFIX = 'person/'
export const signInKey = (id: string): string => SIGN_IN_PREFIX + id
export const personKey = (id: string): string => PERSON_PREFIX + id

export interface SessionCodec {
  decode: Decode<SessionRow>
  /** Null makes a tombstone. */
  encode(key: string, content: SessionContent | null): Message
}

export function sessionCodec(topic: string, keyring: Keyring, issuer: string): SessionCodec {
  // No cluster has an empty name. With the issuer in it, a refresh token never goes to another provider than its own.
  const connectorKeyOf = (key: string): ConnectorKey => ({ cluster: '', name: JSON.stringify([issuer, key]) })
  return {
    decode({ key, value }) {
      const envelope = decodeJson(envelopeSchema, value)
      if (!envelope) return undefined
      const { sealed, endsAt } = envelope
      const content = contentSchema.safeParse(tryJson(keyring.openNote(connectorKeyOf(key), sealed) ?? '')).data
      return { sealed, endsAt, content }
    },
    encode(key, content) {
      if (!content) return { topic, key, value: null }
      const endsAt = content.kind === 'sign-in' ? content.endsAt : undefined
      const sealed = keyring.sealNote(connectorKeyOf(key), JSON.stringify(content))
      return { topic, key, value: JSON.stringify({ format: FORMAT, endsAt, sealed }) }
    },
  }
}
