import type { HistoryEvent } from '@/lib/adapters/records/history'
import { DAY_MS, iso } from '@/lib/base/time'
import { actionLabel, byline } from '@/lib/contract/event-words'
import {
  AUDIT_FACETS,
  type AuditEvent,
  type AuditFacet,
  type AuditFilters,
  type AuditPage,
} from '@/lib/contract/schemas/history'
import type { Change } from '@/lib/domain/connector/diff'
import { DEFAULT_ALLOWANCE } from '@/lib/domain/connector/warning'
import { allMarks } from '@/lib/domain/secrets/marks'
import type { App } from '@/lib/services/app'
import { connectorView } from '@/lib/services/read-model/connector-view'
import { hideChanges, marksSince } from '@/lib/services/read-model/past-secrets'
import { compare } from './compare'
import { markChanges, stateChangeOf, teamOf, type IndexedEvent } from './event-log'

const MAX_LIMIT = 500

export interface EventQuery extends AuditFilters {
  limit?: number
  /** An offset in the topic, so that new events do not shift the pages. */
  cursor?: number
}

/** The words of an event's row, and those of the API. */
function wordsOf(entry: IndexedEvent): string {
  const { cluster, name, team, action, unverified, text, after = '' } = entry
  const badges = `${actionLabel(action)}${unverified ? '\nunverified' : ''}`
  return `${cluster}\n${name}\n${team}\n${action}\n${badges}\n${byline(entry)}\n${text}\n${after}`.toLowerCase()
}

/** An approved change is its approver's doing too. */
const approverOf = ({ actor, approver }: IndexedEvent, facet: AuditFacet): string | undefined =>
  facet === 'actor' && approver !== actor ? approver : undefined

/** The entries that pass every filter, newest first. */
export function selectEvents(
  app: App,
  filters: AuditFilters,
): { entries: IndexedEvent[]; counts: AuditPage['counts'] } {
  const words = filters.q?.toLowerCase().split(/\s+/).filter(Boolean) ?? []
  const from = filters.from ? Date.parse(filters.from) : -Infinity
  const until = filters.to ? Date.parse(filters.to) + DAY_MS : Infinity
  const mentions = (entry: IndexedEvent): boolean => {
    const text = wordsOf(entry)
    return words.every((word) => text.includes(word))
  }

  const tallies = new Map(AUDIT_FACETS.map((facet): [AuditFacet, Map<string, number>] => [facet, new Map()]))
  const entries = app.history.log.newestFirst().filter((entry) => {
    if (entry.at < from || entry.at >= until || (filters.name ?? entry.name) !== entry.name) return false
    if (words.length > 0 && !mentions(entry)) return false
    const failed = AUDIT_FACETS.filter(
      (facet) => (filters[facet] ?? entry[facet]) !== entry[facet] && filters[facet] !== approverOf(entry, facet),
    )
    for (const [facet, tally] of tallies) {
      if (failed.some((other) => other !== facet)) continue
      for (const value of [entry[facet], approverOf(entry, facet)])
        if (value !== undefined) tally.set(value, (tally.get(value) ?? 0) + 1)
    }
    return failed.length === 0
  })
  const counts = Object.fromEntries([...tallies].map(([facet, tally]) => [facet, Object.fromEntries(tally)]))
  return { entries, counts: counts as AuditPage['counts'] }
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

export function showEvent(app: App, entry: IndexedEvent): AuditEvent {
  const event = app.history.log.read(entry)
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

/** Anyone signed in may read history, as they may the registry. */
export async function listEvents(
  app: App,
  { limit = 50, cursor = Infinity, ...filters }: EventQuery,
): Promise<AuditPage> {
  const complete = await app.history.catchUp()
  const { entries, counts } = selectEvents(app, filters)
  const rest = entries.filter(({ offset }) => offset < cursor)
  const page = rest.slice(0, Math.min(limit, MAX_LIMIT))
  return {
    items: page.map((entry) => showEvent(app, entry)),
    total: entries.length,
    next: rest.length > page.length ? String(page.at(-1)!.offset) : null,
    counts,
    complete,
  }
}
