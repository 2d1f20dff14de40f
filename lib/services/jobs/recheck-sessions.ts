import type { Logger } from 'pino'
import { logClaimProblems } from '@/lib/adapters/oidc/claims'
import { discover, reasonOf, refresh, REFRESH_MS, type RefreshResult, type Provider } from '@/lib/adapters/oidc/refresh'
import { signInKey, type SignIn } from '@/lib/adapters/records/sessions'
import type { Settings } from '@/lib/adapters/settings/schema'
import { iso } from '@/lib/base/time'
import { readClaims } from '@/lib/services/sessions/sessions'
import { notePerson, type SessionTransaction, type SessionTable } from '@/lib/services/sessions/table'

/** A re-check starts this far into the interval, so that its result is in by the end. */
const DUE_AT = 0.8
const AT_ONCE = 25
/** Enough for the provider's answers, and for storing them. */
export const LEASE_MS = REFRESH_MS + 15_000
const RETRY_MS = 30_000

/** A replica's sole right to use a sign-in's refresh token. `until` is the record's `notBefore`. */
interface Lease {
  id: string
  until: number
  signIn: SignIn
}

/** The sign-in as the provider now describes it. */
function confirmed(settings: Settings, signIn: SignIn, answer: RefreshResult & { outcome: 'confirmed' }): SignIn {
  const { idToken, userinfo, refreshToken } = answer
  const now = Date.now()
  const read = readClaims(settings, idToken ?? {}, userinfo)
  const next = { ...signIn, ...read, refreshToken, checkedAt: now, notBefore: undefined }
  if (idToken) return next
  const unconfirmed = signIn.idTokenGroups.filter((group) => !read.identity.groups.includes(group))
  // The name may have come from the ID token too.
  const identity = { ...signIn.identity, groups: [...read.identity.groups, ...unconfirmed] }
  if (unconfirmed.length === 0) return { ...next, identity }
  const endsAt = Math.min(signIn.endsAt, now + settings.auth.session.uncheckedMinutes * 60_000)
  return { ...next, identity, idTokenGroups: unconfirmed, unchecked: 'no-id-token', endsAt }
}

/**
 * Asks the provider about every sign-in in turn, in use or not, so that no request waits for it and none idles out
 * there. Providers rotate refresh tokens and end a grant whose token is used twice, so a replica first takes a lease.
 */
export class Rechecker {
  /** Answers that are not in Kafka yet. Each may hold the only copy of a refresh token. */
  private readonly unstored = new Map<Lease, RefreshResult>()
  /** Before then, the provider is left alone. */
  private pausedUntil = 0
  /** Before then, a lease that has run out is left to its holder, which may have been cut off from Kafka as well. */
  private patientUntil = 0
  private failure?: string

  constructor(
    private readonly table: SessionTable,
    private readonly settings: Settings,
    private readonly log: Logger,
  ) {}

  private get intervalMs(): number {
    return this.settings.auth.session.recheckSeconds * 1000
  }

  private get retryMs(): number {
    return Math.min(RETRY_MS, this.intervalMs)
  }

  private isDue({ refreshToken, checkedAt, notBefore }: SignIn): boolean {
    const now = Date.now()
    if (!refreshToken || now < checkedAt + this.intervalMs * DUE_AT) return false
    return notBefore === undefined || now >= Math.max(notBefore, this.patientUntil)
  }

  /** Re-checks what is due, until `signal` aborts. Rejects if Kafka is away. */
  async run(signal: AbortSignal): Promise<void> {
    try {
      await this.storeAnswers()
      while (!signal.aborted && Date.now() >= this.pausedUntil) {
        const due = this.table.signIns().filter(([, signIn]) => this.isDue(signIn))
        due.sort(([, a], [, b]) => (a.notBefore ?? 0) - (b.notBefore ?? 0) || a.checkedAt - b.checkedAt)
        if (due.length === 0) return
        // Asking first for what costs nothing keeps refresh tokens away from a provider that is down.
        const provider = await discover(this.settings.auth.oidc).catch((error) => this.failed(reasonOf(error)))
        if (!provider) return void (this.pausedUntil = Date.now() + this.retryMs)
        const ids = due.slice(0, AT_ONCE).map(([id]) => id)
        if (!signal.aborted) await this.recheck(provider, ids)
        if (due.length <= AT_ONCE) return
      }
    } catch (error) {
      this.wasCutOff()
      throw error
    }
  }

  /** Tells it that Kafka has been out of reach. */
  wasCutOff(): void {
    this.patientUntil = Date.now() + LEASE_MS
  }

  private async recheck(provider: Provider, ids: string[]): Promise<void> {
    const leases = await this.table.update((tx) =>
      ids.flatMap((id): Lease[] => {
        const signIn = tx.signIn(id)
        if (!signIn || !this.isDue(signIn)) return []
        const until = Date.now() + LEASE_MS
        tx.put(signInKey(id), { ...signIn, notBefore: until })
        return [{ id, until, signIn }]
      }),
    )
    await Promise.all(
      leases.map(async (lease) => {
        const { identity, refreshToken } = lease.signIn
        const subject = identity.id.replace(/^user:/, '')
        const answer = await refresh(provider, this.settings.auth.oidc, subject, refreshToken!)
        if (answer.outcome === 'unknown') this.failed(answer.reason)
        else this.answered()
        this.unstored.set(lease, answer)
      }),
    )
    await this.storeAnswers()
  }

  private async storeAnswers(): Promise<void> {
    // One write each, since two sign-ins of one person both write that person's record.
    const writes = await Promise.allSettled(
      [...this.unstored].map(async ([lease, answer]) => {
        const report = await this.table.update((tx) => this.apply(tx, lease, answer))
        this.unstored.delete(lease)
        report?.()
      }),
    )
    for (const write of writes) if (write.status === 'rejected') throw write.reason
  }

  /** Returns what to log once it is committed. */
  private apply(
    tx: SessionTransaction,
    { id, until, signIn: leased }: Lease,
    answer: RefreshResult,
  ): (() => void) | undefined {
    const signIn = tx.signIn(id)
    // It may have ended meanwhile, or another replica may have taken the lease over and come further.
    if (!signIn || signIn.refreshToken !== leased.refreshToken) return undefined
    if (signIn.notBefore !== until && answer.outcome !== 'confirmed') return undefined
    const { id: person, name: user, groups } = signIn.identity

    if (answer.outcome === 'refused') {
      tx.put(signInKey(id), null)
      notePerson(tx, person, groups, 'provider')
      return () => this.log.info({ user, reason: answer.reason }, 'the identity provider ended a sign-in')
    }
    if (answer.outcome === 'unknown') {
      tx.put(signInKey(id), { ...signIn, refreshToken: answer.refreshToken, notBefore: Date.now() + this.retryMs })
      return undefined
    }
    const next = confirmed(this.settings, signIn, answer)
    tx.put(signInKey(id), next)
    notePerson(tx, person, next.identity.groups)
    return () => {
      const now = next.identity.groups
      if (String(groups.toSorted()) !== String(now.toSorted()))
        this.log.info({ user, before: groups, groups: now }, 'the identity provider reports other groups')
      logClaimProblems(this.log, next.identity, signIn.identity)
      if (next.unchecked && !signIn.unchecked) {
        this.log.warn(
          { user, groups: next.idTokenGroups, endsAt: iso(next.endsAt) },
          'the identity provider gives these groups only at a sign-in, so this session cannot be re-checked, and ends early',
        )
      }
    }
  }

  /** Warns once for each reason. Some providers put a request's id and time at the end of theirs. */
  private failed(reason: string): undefined {
    const kind = reason.slice(0, 60)
    if (kind !== this.failure)
      this.log.warn({ reason }, 'sessions cannot be re-checked with the identity provider, and go on as they are')
    this.failure = kind
  }

  private answered(): void {
    if (this.failure) this.log.info('the identity provider answers re-checks again')
    this.failure = undefined
  }
}
