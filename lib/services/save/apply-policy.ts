import type { FieldError } from '@/lib/base/problem'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import type { Violation } from '@/lib/domain/connector/violation'
import { evaluateChange, policyInput } from '@/lib/domain/policy/evaluate'
import type { Candidate } from '@/lib/domain/policy/rule'
import { evaluateQuotas, usageOf } from '@/lib/domain/policy/rules/quotas'
import type { Usage } from '@/lib/domain/policy/usage'
import type { App } from '@/lib/services/app'
import { opened } from '@/lib/services/secrets/opened'
import type { Current } from '@/lib/services/write/commit'
import type { QuotaUse } from '@/lib/services/write/quota-queue'
import { policyContextOf } from './policy-context'

export const asFieldError = ({ key, rule, message, fix }: Violation): FieldError => ({
  key,
  message: `${message} (Policy: ${rule})`,
  ...(fix && { fix }),
})

/** What a batch's earlier entries change. While that is `undecided`, the batch looks after the quotas itself. */
export type EarlierUsage = Usage[] | 'undecided'

const counts = ({ team, sync }: Connector, owner: string | null): boolean => team === owner && sync !== 'deleting'

/** A batch counts the same connectors for each of its entries. Among 10,000, this takes a count from 9 ms to 4 ms. */
const usages = new WeakMap<Connector, Usage>()

/** What the team's other connectors on the cluster use, once the pending changes are saved. */
function othersOf(app: App, connectorKey: ConnectorKey, team: string, pending: Usage[]): Usage[] {
  const others = pending.filter((each) => each.team === team)
  for (const { connector } of app.views.all()) {
    if (connector.cluster !== connectorKey.cluster || connector.name === connectorKey.name || !counts(connector, team))
      continue
    if (!usages.has(connector)) usages.set(connector, usageOf(team, connector.config))
    others.push(usages.get(connector)!)
  }
  return others
}

export interface PolicyResult {
  violations: Violation[]
  /** Absent where no quota binds the caller. */
  quota?: QuotaUse
}

/** What policy has against a caller's change. Nobody has accepted a held outside write, so it excuses nothing. */
export function applyPolicy(
  app: App,
  caller: Caller,
  { connectorKey, cluster, declared, record, held, connector }: Current,
  candidate: Candidate,
  earlier: EarlierUsage = [],
): PolicyResult {
  const lastApplied = declared.kind === 'absent' ? undefined : cluster.stored(connectorKey.name).claim?.record
  const accepted = (held ? undefined : record) ?? lastApplied
  const before = accepted && opened(app, connectorKey, accepted.config)
  const [policy, { team }] = [policyContextOf(app, cluster), candidate]
  const found = evaluateChange(policy, candidate, before)
  if (isAdmin(caller)) return { violations: found.filter(({ rule }) => rule === 'literal-secrets') }
  if (team === null || !policy.scopes.some(({ quota }) => quota)) return { violations: found }

  const subject = policyInput(policy, candidate)
  const exceeded = (pending: Usage[]): Violation[] =>
    evaluateQuotas(subject, before, () => othersOf(app, connectorKey, team, pending))
  const known = earlier === 'undecided' ? [] : exceeded(earlier)
  const former = connector && counts(connector, team) ? [usageOf(team, connector.config)] : []
  const change = [
    usageOf(team, candidate.config),
    ...former.map((each) => ({ ...each, connectors: -1, tasks: -each.tasks })),
  ]
  const fits = (pending: Usage[]): boolean =>
    exceeded(pending).every(({ key }) => known.some((each) => each.key === key))
  return { violations: [...found, ...known], quota: { cluster: connectorKey.cluster, change, fits } }
}
