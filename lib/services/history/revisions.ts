import type { Comparison, RevisionSummary } from '@/lib/contract/schemas/history'
import { Problem } from '@/lib/base/problem'
import type { Revision } from '@/lib/adapters/records/revision'
import type { App, Place } from '@/lib/services/app'
import { readCurrent } from '@/lib/services/write/commit'
import { compare } from './compare'
import type { Entry } from './event-log'

const entriesOf = (app: App, { cluster, name }: Place): Entry[] =>
  app.history.log.newestFirst().filter((entry) => entry.name === name && entry.cluster === cluster)

/** The revisions that history has read so far, newest first. */
export function listRevisions(app: App, place: Place): RevisionSummary[] {
  const found = new Map<string, RevisionSummary>()
  for (const { after: revision, at, team, actor } of entriesOf(app, place)) {
    if (revision && !found.has(revision))
      found.set(revision, { revision, at: new Date(at).toISOString(), team: team || null, author: actor || null })
  }
  return [...found.values()]
}

/** A revision's newest copy, which is the one most likely to be sealed with a key that is still there. */
export async function findRevision(app: App, place: Place, id: string): Promise<Revision> {
  const complete = await app.history.catchUp()
  const { record } = readCurrent(app, place)
  if (record?.revision === id) return record
  const entry = entriesOf(app, place).find(({ before, after }) => before === id || after === id)
  if (entry) return app.history.log.read(entry)[entry.after === id ? 'after' : 'before']!
  if (!complete) throw new Problem('unavailable', 'History has not been read to its end. Try again shortly.')
  const days = app.settings.kafka.historyDays
  throw new Problem('not-found', `The last ${days} days of history hold no revision "${id}" of "${place.name}".`)
}

export async function compareRevisions(app: App, place: Place, from: string, to: string): Promise<Comparison> {
  const [before, after] = await Promise.all([findRevision(app, place, from), findRevision(app, place, to)])
  return compare(app, place, before, after)
}
