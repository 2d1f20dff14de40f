import NextAuth, { type NextAuthConfig } from 'next-auth'
import { z } from 'zod'
import { Keyring } from '@/lib/adapters/records/keyring'
import { within } from '@/lib/base/time'
import { SIGN_IN_ADVICE } from '@/lib/domain/access/sign-in-errors'
import { readyApp, serving } from '@/lib/entry/server/process'
import { authenticationOf, type Authentication } from '@/lib/services/sessions/callers'
import type { Credential } from '@/lib/services/sessions/sessions'
import { signInLogger } from './sign-in-failure'

/** The cookie only names a sign-in. The sessions topic says whether it is still valid, and for whom. */
const cookieSchema = z.object({ signIn: z.string(), endsAt: z.number() })
type Cookie = z.infer<typeof cookieSchema>

/** If Kafka takes longer, the browser is answered, and the write goes on. */
const SIGN_OUT_WAIT_MS = 5000

export const sessionSeconds = (): number => Math.ceil(serving().settings.auth.session.hours * 3600)

/** The token came straight from the provider's token endpoint, and next-auth has checked it. */
function idTokenClaims(idToken: string | undefined): Record<string, unknown> {
  const payload = idToken?.split('.')[1]
  return payload ? JSON.parse(Buffer.from(payload, 'base64url').toString()) : {}
}

function configure(): NextAuthConfig {
  const { settings, log } = serving()
  const { issuer, clientId, clientSecret, scopes } = settings.auth.oidc
  /** Takes a new session from one callback to the next, by the profile that both are given. */
  const started = new WeakMap<object, Cookie>()
  return {
    secret: new Keyring(settings.keys).secretsFor('session'),
    trustHost: true,
    session: { strategy: 'jwt', maxAge: sessionSeconds() },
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
      async signIn({ account, profile = {} }) {
        const grant = {
          idToken: idTokenClaims(account?.id_token),
          userinfo: profile,
          refreshToken: account?.refresh_token,
        }
        try {
          started.set(profile, await readyApp().sessions.start(grant, await cookieCredential()))
          return true
        } catch (error) {
          log.warn(
            { step: 'session', reason: (error as Error).message, cure: SIGN_IN_ADVICE['not-stored'].cure },
            'a sign-in failed',
          )
          return '/sign-in?error=not-stored'
        }
      },
      jwt({ token, profile }) {
        if (profile) return started.get(profile) ?? null
        return (cookieSchema.safeParse(token).data?.endsAt ?? 0) > Date.now() ? token : null
      },
      session: ({ session, token }) => ({ ...session, ...cookieSchema.parse(token) }),
    },
    events: {
      async signOut(event) {
        const cookie = cookieSchema.safeParse('token' in event && event.token).data
        if (!cookie) return
        const ending = readyApp()
          .sessions.end({ signIn: cookie.signIn })
          .catch((error: Error) =>
            log.warn({ reason: error.message }, 'a sign-out reaches other replicas once Kafka is back'),
          )
        await within(ending, SIGN_OUT_WAIT_MS)
      },
    },
    logger: signInLogger(log),
  }
}

let config: NextAuthConfig | undefined
export const { handlers, auth, signIn, signOut } = NextAuth(() => (config ??= configure()))

async function cookieCredential(): Promise<Credential | undefined> {
  const cookie = cookieSchema.safeParse(await auth()).data
  return cookie && { signIn: cookie.signIn }
}

/** The browser's session of the request being served. */
export async function currentSession(): Promise<Authentication | undefined> {
  const credential = await cookieCredential()
  return credential && authenticationOf(serving().settings, readyApp().sessions, credential)
}
