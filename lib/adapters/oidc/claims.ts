import type { Logger } from 'pino'
import type { Settings } from '@/lib/adapters/settings/schema'
import { CLAIM_ADVICE, type ClaimProblem } from '@/lib/domain/access/claim-problems'
import type { Identity } from '@/lib/domain/access/identity'

export type Claims = Record<string, unknown>

function claimAt(claims: Claims, path: string): unknown {
  return claims[path] ?? path.split('.').reduce<unknown>((node, part) => (node as Claims | undefined)?.[part], claims)
}

const isText = (value: unknown): value is string => typeof value === 'string' && value !== ''

/** Only ASCII letters change case: `toLowerCase` would also turn the Kelvin sign into a "k". */
function addressIn(value: unknown): string | undefined {
  return isText(value) && value.includes('@') ? value.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : undefined
}

/**
 * Some providers let people type any address, so one counts only if the provider vouches for it in the same set of
 * claims, and denies it in neither. Entra ID has no `email_verified`. Its `xms_edov` says that the owner of the
 * address's domain is verified.
 */
function verifiedEmail(sources: Claims[]): string | undefined {
  const verified = (claims: Claims): string => String(claims.email_verified ?? claims.xms_edov)
  const denied = sources.filter((claims) => verified(claims) === 'false').map(({ email }) => addressIn(email))
  return sources
    .filter((claims) => verified(claims) === 'true')
    .map(({ email }) => email)
    .filter(isText)
    .find((email) => addressIn(email) && !denied.includes(addressIn(email)))
}

/** Entra ID leaves a long list of groups out, and says so in one of two ways. */
function pointsElsewhere(claims: Claims, groupsClaim: string): boolean {
  const pointer = (claims._claim_names as Claims | undefined)?.[groupsClaim]
  return pointer != null || (groupsClaim === 'groups' && String(claims.hasgroups) === 'true')
}

/**
 * Providers differ in whether the ID token or userinfo carries the groups, so both are read. Only groups that the
 * settings name are kept, since a person may have hundreds. The settings may also name an e-mail address.
 */
export function identityFrom({ auth, teams }: Settings, idToken: Claims, userinfo: Claims): Identity {
  const { groupsClaim } = auth.oidc
  const sources = [userinfo, idToken]
  const lists = [auth.admins, auth.reviewers, auth.operators, ...Object.values(teams).map(({ groups }) => groups)]
  const named = [...new Set(lists.flat())]
  const sent = sources.map((claims) => claimAt(claims, groupsClaim)).filter((groups) => groups != null)
  const held = new Set<unknown>(sent.flat())
  const email = verifiedEmail(sources)
  const groups = named.filter((group) => held.has(group) || (email && addressIn(group) === addressIn(email)))

  const missed = named.filter((group) => !groups.includes(group))
  const addresses = sources.flatMap((claims) => addressIn(claims.email ?? claims.preferred_username) ?? [])
  const leftOut = sent.length === 0 && sources.some((claims) => pointsElsewhere(claims, groupsClaim))
  const found: [ClaimProblem, boolean][] = [
    ['unverified-email', missed.some((group) => addresses.includes(addressIn(group) ?? ''))],
    ['too-many-groups', leftOut],
    ['no-groups-claim', sent.length === 0 && !leftOut && groups.length === 0 && !named.every(addressIn)],
    ['group-paths-sent', missed.some((group) => held.has(`/${group}`) && !named.includes(`/${group}`))],
    [
      'group-names-sent',
      missed.some((group) => group.startsWith('/') && held.has(group.split('/').at(-1)) && !groups.length),
    ],
  ]
  const claimProblems = found.filter(([, applies]) => applies).map(([problem]) => problem)

  // History shows the name, so a user name goes before an address that the person may have typed.
  const claims = { ...idToken, ...userinfo }
  const name = [email, claims.preferred_username, claims.email, claims.name, claims.sub].find(isText)
  return {
    id: `user:${String(claims.sub)}`,
    name: String(name),
    groups,
    ...(claimProblems.length > 0 && { claimProblems }),
  }
}

/** At a re-check, `before` keeps a problem from being logged again. */
export function logClaimProblems(log: Logger, { id, name, claimProblems = [] }: Identity, before?: Identity): void {
  for (const problem of claimProblems.filter((each) => !before?.claimProblems?.includes(each))) {
    log.warn({ user: id, userName: name, problem, ...CLAIM_ADVICE[problem] }, 'a person signed in, and may lack rights')
  }
}
