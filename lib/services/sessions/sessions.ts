import { randomBytes } from 'node:crypto'
import type { Logger } from 'pino'
import { identityFrom, logClaimProblems, type Claims } from '@/lib/adapters/oidc/claims'
import { signInKey, type SignIn } from '@/lib/adapters/records/sessions'
import type { Settings } from '@/lib/adapters/settings/schema'
import { Problem } from '@/lib/base/problem'
import { iso } from '@/lib/base/time'
import { CODE_MINUTES } from '@/lib/contract/login-request'
import { notePerson, type SessionTransaction, type SessionTable } from './table'

/** How long a credential that this replica has not heard of may wait for the topic. */
const UNKNOWN_WAIT_MS = 3000
const MAX_TOKENS = 100

/** What a cookie or a personal token names. */
export interface Credential {
  signIn: string
  /** Without it, the browser's session. */
  token?: string
}

/** What the provider gave at a sign-in. */
export interface Grant {
  idToken: Claims
  userinfo: Claims
  refreshToken?: string
}

export const newId = (): string => randomBytes(18).toString('base64url')

export const liveTokens = ({ tokens }: SignIn): SignIn['tokens'] => tokens.filter(({ ended }) => !ended)

const nameOf = ({ signIn, token = '' }: Credential): string => `${signIn} ${token}`

const admits = (signIn: SignIn, { token }: Credential): boolean =>
  token === undefined ? signIn.browser : liveTokens(signIn).some(({ id }) => id === token)

/** Who the claims name, and which of their groups userinfo alone would not have given. */
export function readClaims(
  settings: Settings,
  idToken: Claims,
  userinfo: Claims,
): Pick<SignIn, 'identity' | 'idTokenGroups'> {
  const identity = identityFrom(settings, idToken, userinfo)
  const { groups } = identityFrom(settings, {}, userinfo)
  return { identity, idTokenGroups: identity.groups.filter((group) => !groups.includes(group)) }
}

function endIn(tx: SessionTransaction, credential: Credential): void {
  const signIn = tx.signIn(credential.signIn)
  if (!signIn || !admits(signIn, credential)) return
  const { token } = credential
  const rest: SignIn = {
    ...signIn,
    browser: signIn.browser && token !== undefined,
    tokens: signIn.tokens.map((each) => (each.id === token ? { ...each, ended: true } : each)),
  }
  tx.put(signInKey(credential.signIn), rest.browser || liveTokens(rest).length > 0 ? rest : null)
}

/** Starts, finds and ends the sessions of browsers and personal tokens. */
export class Sessions {
  /** What has been ended here, and is not in Kafka yet. */
  private readonly ending = new Map<string, Credential>()

  constructor(
    readonly table: SessionTable,
    private readonly settings: Settings,
    private readonly log: Logger,
  ) {}

  /** `replaces` is the session whose cookie the browser is about to lose. */
  async start(grant: Grant, replaces?: Credential): Promise<Credential & { endsAt: number }> {
    const { hours, uncheckedMinutes } = this.settings.auth.session
    const { refreshToken } = grant
    const [id, now] = [newId(), Date.now()]
    const signIn: SignIn = {
      kind: 'sign-in',
      ...readClaims(this.settings, grant.idToken, grant.userinfo),
      startedAt: now,
      endsAt: now + Math.round(Math.min(hours * 60, refreshToken ? Infinity : uncheckedMinutes) * 60_000),
      browser: true,
      tokens: [],
      refreshToken,
      unchecked: refreshToken ? undefined : 'no-refresh-token',
      checkedAt: now,
    }
    const { identity, endsAt } = signIn
    await this.table.update((tx) => {
      if (replaces) endIn(tx, replaces)
      tx.put(signInKey(id), signIn)
      notePerson(tx, identity.id, identity.groups)
    })
    logClaimProblems(this.log, identity)
    if (!refreshToken) {
      this.log.warn(
        { user: identity.name, endsAt: iso(endsAt), see: 'auth.oidc.offlineAccess' },
        'the identity provider gave no refresh token, so this session cannot be re-checked, and ends early',
      )
    }
    return { signIn: id, endsAt }
  }

  /** From memory. Undefined if it has ended. */
  peek(credential: Credential): SignIn | undefined {
    const signIn = this.table.signIn(credential.signIn)
    return signIn && admits(signIn, credential) && !this.ending.has(nameOf(credential)) ? signIn : undefined
  }

  /** As `peek`, but it knows what another replica has just started or ended. */
  async find(credential: Credential): Promise<SignIn | undefined> {
    if (this.peek(credential)) await this.table.catchUp()
    else await this.table.readToEnd(UNKNOWN_WAIT_MS)
    return this.peek(credential)
  }

  /** Calls back when the credential's record may have changed. */
  watch({ signIn }: Credential, listener: () => void): () => void {
    return this.table.rows.subscribe((keys) => {
      if (keys === 'all' || keys.has(signInKey(signIn))) listener()
    })
  }

  /** Makes a personal token valid. Each id can be added once, and only while the browser is signed in. */
  addToken({ signIn: id, token }: Required<Credential>): Promise<SignIn> {
    const refusal = (why: string): Problem => new Problem('bad-request', `${why} Run "patchbay login" again.`)
    return this.table.update((tx) => {
      const signIn = tx.signIn(id)
      if (!signIn || !this.peek({ signIn: id })) throw refusal('The session that confirmed the login has ended.')
      if (signIn.tokens.some((each) => each.id === token)) throw refusal('The code has been used.')
      const now = Date.now()
      // Twice a code's life allows for replicas whose clocks differ.
      const kept = signIn.tokens.filter(({ ended, issuedAt }) => !ended || now - issuedAt < 2 * CODE_MINUTES * 60_000)
      if (kept.length >= MAX_TOKENS) throw refusal(`A session can confirm ${MAX_TOKENS} logins. Sign out first.`)
      const tokens = [...kept, { id: token, issuedAt: now, ended: false }]
      tx.put(signInKey(id), { ...signIn, tokens })
      return signIn
    })
  }

  /** If Kafka is away this rejects, but this replica refuses the credential, and `retryEnds` tells the others later. */
  async end(credential: Credential): Promise<void> {
    this.ending.set(nameOf(credential), credential)
    await this.table.update((tx) => endIn(tx, credential))
    this.ending.delete(nameOf(credential))
  }

  async retryEnds(): Promise<void> {
    await Promise.all([...this.ending.values()].map((credential) => this.end(credential)))
  }
}
