import { proposalMarks } from '@/lib/adapters/records/marks'
import { openPlan, RETIRED_KEY } from '@/lib/adapters/records/offsets'
import type { OffsetsRequest, SaveRequest, StoredRequest } from '@/lib/adapters/records/request'
import { isProblem } from '@/lib/base/problem'
import { iso } from '@/lib/base/time'
import type { ChangeRequest, RequestSummary } from '@/lib/contract/schemas/request'
import { readOnlyRefusal } from '@/lib/domain/access/access'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { Config } from '@/lib/domain/connector/config'
import { maskedDiff, sameConfig, type Change } from '@/lib/domain/connector/diff'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { describeSkip } from '@/lib/domain/offsets/offsets'
import { scrubMessages } from '@/lib/domain/secrets/scrub'
import { hideSecrets } from '@/lib/domain/secrets/secrets'
import { clusterOf, type App } from '@/lib/services/app'
import { planRows, viewRefusal } from '@/lib/services/offsets/view'
import { shownConfig } from '@/lib/services/read-model/connector-view'
import { marksSince, secretKeysAt } from '@/lib/services/read-model/past-secrets'
import { describeOrder } from '@/lib/services/runs/view'
import { opened } from '@/lib/services/secrets/opened'
import { readCurrent, type Current } from '@/lib/services/write/commit'
import { askedState } from './asked'
import { authorMisfit } from './author'
import { endedReason } from './close'
import { isActive } from './stored'

export const HELD =
  'A record written straight to the registry waits for an admin, who has to accept or discard it first.'

export const connectorKeyOf = ({ cluster, name }: ConnectorKey): ConnectorKey => ({ cluster, name })

const markedIn = (app: App, request: SaveRequest): string[] =>
  proposalMarks(request, marksSince(app, request, request.createdAt))

export function shownProposal(app: App, request: SaveRequest): Config {
  return hideSecrets(request.config, secretKeysAt(app, request, request.config, markedIn(app, request)))
}

export function shownBase(app: App, request: StoredRequest): Config {
  const { cluster, base, createdAt } = request
  return base ? shownConfig(clusterOf(app, cluster), base, marksSince(app, request, createdAt)) : {}
}

function shownChecks(app: App, request: SaveRequest): ChangeRequest['checks'] {
  const { checkedByConnect, warnings, reasons } = request.checks
  const [config, marks] = [opened(app, request, request.config), markedIn(app, request)]
  return {
    checkedByConnect,
    warnings: scrubMessages(warnings, config, marks),
    reasons: scrubMessages(reasons, config, marks).map((reason) => ({ ...reason, effect: 'review' })),
  }
}

/** Why a request does not fit its connector. Another run state, or the same secrets sealed anew, leave it fitting. */
export function outdated(
  app: App,
  request: StoredRequest,
  { connectorKey, record, connector, held }: Current,
): string | null {
  const { base, against, name } = request
  if (held) return HELD
  const ended = endedReason(app, request)
  if (ended) return ended
  const revision = connector?.revision ?? null
  if (revision === against) return null
  if (revision === null) return `${name} was deleted or released after this request was made.`
  if (against === null) return `A connector named ${name} was created after this request was made.`
  if (record && base && record.team !== base.team) return `${name} went to another team after this request was made.`
  const same =
    record && base && sameConfig(opened(app, connectorKey, base.config), opened(app, connectorKey, record.config))
  return same ? null : `The config of ${name} was changed after this request was made.`
}

export function reviewRefusal(caller: Caller, { kind, author }: StoredRequest): string | null {
  if (author.id === caller.id) return 'Nobody reviews their own request.'
  if (isAdmin(caller)) return null
  if (kind === 'delete') return 'This needs an admin.'
  return caller.roles.includes('reviewer') ? null : 'This needs a reviewer or an admin.'
}

export const amendRefusal = (caller: Caller, { author }: StoredRequest): string | null =>
  author.id === caller.id ? null : `This needs its author, ${author.name}.`

export function summarise(request: StoredRequest): RequestSummary {
  const { id, revision, kind, action, status, cluster, name, team, author, comment = null } = request
  const times = { createdAt: iso(request.createdAt), updatedAt: iso(request.updatedAt) }
  return { id, revision, kind, action, status, cluster, name, team, author: author.name, comment, ...times }
}

export function changesOf(app: App, request: StoredRequest): Change[] {
  if (request.kind === 'run') return []
  const [config, shown] = request.kind === 'save' ? [request.config, shownProposal(app, request)] : [{}, {}]
  return maskedDiff(
    [opened(app, request, request.base?.config), opened(app, request, config)],
    [shownBase(app, request), shown],
  )
}

async function offsetChanges(
  app: App,
  caller: Caller,
  request: OffsetsRequest,
): Promise<Pick<ChangeRequest, 'changes' | 'withheld'>> {
  const plan = openPlan(app.keyring, request, request.offsets)
  const withheld = plan ? viewRefusal(app, caller, request, plan.kind) : RETIRED_KEY
  try {
    return { changes: plan && !withheld ? await planRows(app, request, plan) : [], withheld }
  } catch (error) {
    // Scrubbing needs history. This view also follows an approval, which must not seem to have failed.
    if (!isProblem(error, 'unavailable')) throw error
    return { changes: [], withheld: error.message }
  }
}

const RUN_VERBS = { resend: 'Resent', 'set-aside': 'Set aside', backfill: 'Backfilled' }

function effectOf(app: App, request: StoredRequest): string | null {
  if (request.kind === 'offsets') {
    const skipped = openPlan(app.keyring, request, request.offsets)?.skipped
    return skipped ? describeSkip(skipped) : null
  }
  const tables = request.kind === 'save' && request.backfill?.length ? request.backfill : undefined
  const order = request.kind === 'run' ? request.run : tables && { kind: 'backfill' as const, tables }
  return order ? `${RUN_VERBS[order.kind]}: ${describeOrder(order)}` : null
}

export async function requestView(app: App, caller: Caller, request: StoredRequest): Promise<ChangeRequest> {
  const { against, verdict } = request
  const save = request.kind === 'save' ? request : undefined
  const current = readCurrent(app, connectorKeyOf(request))
  const moving = request.kind === 'offsets' && current.connector?.health !== 'stopped'
  const unstopped = moving ? `${request.name} is not stopped.` : null
  const readOnly = readOnlyRefusal(current.cluster.rights)
  return {
    ...summarise(request),
    against,
    config: save ? shownProposal(app, save) : null,
    state: (save && isActive(save) ? askedState(save, current.record) : save?.state) ?? null,
    stateBefore: request.base?.state ?? null,
    ...(request.kind === 'offsets'
      ? await offsetChanges(app, caller, request)
      : { changes: changesOf(app, request), withheld: null }),
    effect: effectOf(app, request),
    checks: save ? shownChecks(app, save) : null,
    verdict: verdict
      ? { approved: verdict.approved, by: verdict.by.name, at: iso(verdict.at), comment: verdict.comment ?? null }
      : null,
    closedBecause: request.closedBecause ?? null,
    outdated: isActive(request) ? (outdated(app, request, current) ?? authorMisfit(app, request) ?? unstopped) : null,
    refusals: { review: readOnly ?? reviewRefusal(caller, request), amend: readOnly ?? amendRefusal(caller, request) },
  }
}
