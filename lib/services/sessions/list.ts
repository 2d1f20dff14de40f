import type { SignIn } from '@/lib/adapters/records/sessions'
import type { Settings } from '@/lib/adapters/settings/schema'
import { groupBy } from '@/lib/base/group-by'
import { iso } from '@/lib/base/time'
import { RECHECKS, type Ended, type Recheck, type SignedIn } from '@/lib/contract/schemas/signed-in'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { callerFor } from './callers'
import { liveTokens } from './sessions'

/** A re-check that is under way is not late yet. */
const GRACE_MS = 5000

export const countOf = (signIns: SignIn[]): Ended => ({
  sessions: signIns.filter(({ browser }) => browser).length,
  tokens: signIns.flatMap(liveTokens).length,
})

function recheckOf({ auth }: Settings, { unchecked, checkedAt }: SignIn): Recheck {
  return unchecked ?? (Date.now() - checkedAt > auth.session.recheckSeconds * 1000 + GRACE_MS ? 'overdue' : 'ok')
}

/** Sign-ins of one person can differ in their groups for a while. This shows all that any of them may do. */
function signedInView(settings: Settings, signIns: SignIn[]): SignedIn {
  const latest = signIns.reduce((a, b) => (b.startedAt > a.startedAt ? b : a))
  const groups = signIns.flatMap(({ identity }) => identity.groups)
  const { id, name, roles, teams } = callerFor(settings, { ...latest.identity, groups })
  const rechecks = signIns.map((signIn) => recheckOf(settings, signIn))
  return {
    id,
    name,
    roles,
    teams,
    ...countOf(signIns),
    signedInAt: iso(latest.startedAt),
    expiresAt: iso(Math.max(...signIns.map(({ endsAt }) => endsAt))),
    checkedAt: iso(Math.min(...signIns.map(({ checkedAt }) => checkedAt))),
    recheck: RECHECKS.findLast((each) => rechecks.includes(each))!,
  }
}

/** Everyone who has a session or a personal token, by name. */
export async function listSignedIn({ sessions, settings }: App, caller: Caller): Promise<SignedIn[]> {
  requireAdmin(caller)
  await sessions.table.catchUp()
  const all = sessions.table.signIns().map(([, signIn]) => signIn)
  const people = groupBy(all, ({ identity }) => identity.id)
  return [...people.values()]
    .map((signIns) => signedInView(settings, signIns))
    .sort((a, b) => a.name.localeCompare(b.name))
}
