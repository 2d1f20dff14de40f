import { DAY_MS, shareTurn } from '@/lib/base/time'
import { actionLabel, byline } from '@/lib/contract/event-words'
import { AUDIT_FACETS, type AuditFacet, type AuditFilters, type AuditPage } from '@/lib/contract/schemas/history'
import { textsOf, type EventKind, type EventLog, type IndexedEvent } from './event-log'

/** What the filters make of one kind of event, and how many events of it have the name, the days and the words. */
interface Tally {
  missedFacets: AuditFacet[]
  /** The words that only an event's own texts could hold. */
  missingWords: string[]
  count: number
}

/** The words of an event's row, and those of the API. */
function wordsOf(kind: EventKind): string {
  const { cluster, team, action, unverified } = kind
  return [cluster, team, action, actionLabel(action), unverified ? 'unverified' : '', byline(kind)]
    .join('\n')
    .toLowerCase()
}

/** An approved change is its approver's doing too. */
const valuesOf = (kind: EventKind, facet: AuditFacet): string[] =>
  facet === 'actor' && kind.approver !== undefined && kind.approver !== kind.actor
    ? [kind.actor, kind.approver]
    : [kind[facet]]

/** One pass over the index, with the filters' counts as a by-product. */
export class EventSelection {
  private readonly tallies = new Map<EventKind, Tally>()
  private readonly words: string[]

  constructor(private readonly filters: AuditFilters) {
    this.words = [...new Set(filters.q?.toLowerCase().split(/\s+/).filter(Boolean))]
  }

  /** The entries that pass every filter, newest first. */
  async *of(log: EventLog): AsyncGenerator<IndexedEvent[]> {
    const { name, from, to } = this.filters
    const [since, until] = [from ? Date.parse(from) : -Infinity, to ? Date.parse(to) + DAY_MS : Infinity]
    for (const entries of log.newestFirst(name)) {
      yield entries.filter((entry) => entry.at >= since && entry.at < until && this.passes(entry))
      await shareTurn()
    }
  }

  /** An event that only one filter hides still counts among that filter's choices. */
  counts(): AuditPage['counts'] {
    const counts = AUDIT_FACETS.map((facet) => {
      const byValue = new Map<string, number>()
      for (const [kind, { missedFacets, count }] of this.tallies)
        if (count > 0 && missedFacets.every((other) => other === facet))
          for (const value of valuesOf(kind, facet)) byValue.set(value, (byValue.get(value) ?? 0) + count)
      return [facet, Object.fromEntries(byValue)]
    })
    return Object.fromEntries(counts) as AuditPage['counts']
  }

  private passes(entry: IndexedEvent): boolean {
    const tally = this.tallies.get(entry.kind) ?? this.newTally(entry.kind)
    if (tally.missingWords.length > 0) {
      const { name, text, after } = textsOf(entry)
      const own = `${name}\n${text}\n${after}`.toLowerCase()
      if (!tally.missingWords.every((word) => own.includes(word))) return false
    }
    tally.count++
    return tally.missedFacets.length === 0
  }

  private newTally(kind: EventKind): Tally {
    const [{ filters }, words] = [this, wordsOf(kind)]
    const missedFacets = AUDIT_FACETS.filter(
      (facet) => filters[facet] !== undefined && !valuesOf(kind, facet).includes(filters[facet]),
    )
    const tally = { missedFacets, missingWords: this.words.filter((word) => !words.includes(word)), count: 0 }
    this.tallies.set(kind, tally)
    return tally
  }
}
