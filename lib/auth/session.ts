import NextAuth, { type NextAuthConfig } from 'next-auth'
import type { Caller } from '@/lib/connector/caller'
import { Keyring } from '@/lib/records/keyring'
import { serving } from '@/lib/server/process'
import { callerFor } from './callers'
import { identityFrom, logClaimProblems } from './claims'
import { signedInSchema, type SignedIn } from './personal-tokens'
import { signInLogger } from './sign-in-failure'

export const SESSION_SECONDS = 8 * 60 * 60

/** The token came straight from the provider's token endpoint, and next-auth has checked it. */
function idTokenClaims(idToken: string | undefined): Record<string, unknown> {
  const payload = idToken?.split('.')[1]
  return payload ? JSON.parse(Buffer.from(payload, 'base64url').toString()) : {}
}

function configure(): NextAuthConfig {
  const { settings, log } = serving()
  const { issuer, clientId, clientSecret, scopes } = settings.auth.oidc
  return {
    secret: new Keyring(settings.keys).secretsFor('session'),
    trustHost: true,
    session: { strategy: 'jwt', maxAge: SESSION_SECONDS },
    pages: { signIn: '/sign-in', error: '/sign-in' },
    providers: [
      {
        id: 'oidc',
        name: 'SSO',
        type: 'oidc',
        issuer,
        clientId,
        clientSecret,
        idToken: false,
        checks: ['pkce', 'state', 'nonce'],
        authorization: { params: { scope: scopes.join(' ') } },
      },
    ],
    callbacks: {
      jwt({ token, account, profile }) {
        if (!account) return (signedInSchema.safeParse(token).data?.endsAt ?? 0) > Date.now() ? token : null
        const identity = identityFrom(settings, idTokenClaims(account.id_token), profile ?? {})
        logClaimProblems(log, identity)
        return { identity, endsAt: Date.now() + SESSION_SECONDS * 1000 }
      },
      session: ({ session, token }) => ({ ...session, ...signedInSchema.parse(token) }),
    },
    logger: signInLogger(log),
  }
}

let config: NextAuthConfig | undefined
export const { handlers, auth, signIn, signOut } = NextAuth(() => (config ??= configure()))

export interface Session {
  caller: Caller
  /** `Infinity` for a service token that does not expire. */
  endsAt: number
}

/** What the cookie of the request being served holds. No bearer token gives this. */
export async function currentSignIn(): Promise<SignedIn | undefined> {
  return signedInSchema.safeParse(await auth()).data
}

/** The session of the request being served. */
export async function currentSession(): Promise<Session | undefined> {
  const session = await currentSignIn()
  return session && { caller: callerFor(serving().settings, session.identity), endsAt: session.endsAt }
}
