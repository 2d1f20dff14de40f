import type { HistoryEvent } from '@/lib/adapters/records/history'
import { iso, shareTurn } from '@/lib/base/time'
import type { AuditEvent, AuditFilters, AuditPage } from '@/lib/contract/schemas/history'
import type { Change } from '@/lib/domain/connector/diff'
import { DEFAULT_ALLOWANCE } from '@/lib/domain/connector/warning'
import { allMarks } from '@/lib/domain/secrets/marks'
import type { App } from '@/lib/services/app'
import { connectorView } from '@/lib/services/read-model/connector-view'
import { hideChanges, marksSince } from '@/lib/services/read-model/past-secrets'
import { compare } from './compare'
import { markChanges, stateChangeOf, teamOf, type IndexedEvent } from './event-log'
import { inPages } from './history'
import { EventSelection } from './select-events'

const MAX_LIMIT = 500

export interface EventQuery extends AuditFilters {
  limit?: number
  /** An offset in the topic, so that new events do not shift the pages. */
  cursor?: number
}

/** The changes of a drift, a repair or a rejection, whose event holds no record. */
function shownChanges(app: App, event: HistoryEvent): Change[] {
  if (!event.changes?.length) return []
  const cluster = app.clusters.get(event.cluster)
  const config = (cluster && connectorView(app, cluster, event.name)?.config) ?? {}
  // An amendment may mark a key whose value the rejected version held in clear.
  const marks = allMarks(marksSince(app, event, event.at), app.history.log.requests.marksOf(event.request))
  return hideChanges(app, event, event.changes, config, marks)
}

function showEvent(app: App, event: HistoryEvent): AuditEvent {
  const { id, cluster, name, action, before, after, changes } = event
  return {
    id,
    at: iso(event.at),
    cluster,
    name,
    team: teamOf(event),
    formerTeam: before && after && before.team !== after.team ? before.team : undefined,
    action,
    actor: event.actor?.name ?? null,
    approver: event.approver?.name ?? null,
    request: event.request ?? null,
    unverified: event.unverified ?? false,
    comment: event.comment ?? null,
    approverComment: event.approverComment ?? null,
    marks: markChanges(event),
    state: stateChangeOf(event),
    quiet: action === 'set-quiet' ? (after?.quiet ?? DEFAULT_ALLOWANCE) : undefined,
    keepsOffsets: event.offsets ? true : undefined,
    revision: after?.revision ?? null,
    previousRevision: before?.revision ?? null,
    ...(changes || !after
      ? { changes: shownChanges(app, event), uncompared: [] }
      : compare(app, event, before, after, event.at)),
  }
}

export async function showEvents(app: App, entries: IndexedEvent[]): Promise<AuditEvent[]> {
  const shown: AuditEvent[] = []
  for (const event of await app.history.read(entries)) {
    await shareTurn()
    shown.push(showEvent(app, event))
  }
  return shown
}

/** Anyone signed in may read history, as they may the registry. */
export async function listEvents(
  app: App,
  { limit = 50, cursor = Infinity, ...filters }: EventQuery,
): Promise<AuditPage> {
  const complete = await app.history.catchUp()
  const [selection, size] = [new EventSelection(filters), Math.min(limit, MAX_LIMIT)]
  const rest: IndexedEvent[] = []
  let total = 0
  for await (const entries of selection.of(app.history.log)) {
    total += entries.length
    if (rest.length <= size) rest.push(...entries.filter(({ offset }) => offset < cursor))
  }
  const [page = []] = inPages(rest, size)
  const next = rest.length > page.length ? String(page.at(-1)!.offset) : null
  const { omitted } = app.history.log
  const omittedUntil = omitted && iso(omitted.until)
  return { items: await showEvents(app, page), total, next, counts: selection.counts(), complete, omittedUntil }
}
