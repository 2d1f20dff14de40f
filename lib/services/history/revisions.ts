import type { Revision } from '@/lib/adapters/records/revision'
import { notAttempted, Problem } from '@/lib/base/problem'
import { iso, shareTurn } from '@/lib/base/time'
import type { Comparison, RevisionSummary } from '@/lib/contract/schemas/history'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import { readCurrent } from '@/lib/services/write/commit'
import { compare } from './compare'
import { textsOf } from './event-log'

const MAX_REVISIONS = 1000

/** The newest revisions that history has read so far, newest first. */
export async function listRevisions(app: App, connectorKey: ConnectorKey): Promise<RevisionSummary[]> {
  const found = new Map<string, RevisionSummary>()
  for (const entry of app.history.log.of(connectorKey)) {
    if (found.size === MAX_REVISIONS) break
    await shareTurn()
    const { at, kind } = entry
    const revision = kind.holdsRecord && textsOf(entry).after
    if (revision && !found.has(revision))
      found.set(revision, { revision, at: iso(at), team: kind.team || null, author: kind.actor || null })
  }
  return [...found.values()]
}

/** A revision's newest copy, which is the one most likely to be sealed with a key that is still there. */
export async function findRevision(app: App, connectorKey: ConnectorKey, id: string): Promise<Revision> {
  const complete = await app.history.catchUp()
  const { record } = readCurrent(app, connectorKey)
  if (record?.revision === id) return record
  for (const entry of app.history.log.of(connectorKey)) {
    await shareTurn()
    const { before, after } = textsOf(entry)
    const [event] = before === id || after === id ? await app.history.read([entry]) : []
    const revision = event?.[after === id ? 'after' : 'before']
    if (revision) return revision
  }
  if (!complete) throw notAttempted('History has not been read to its end. Try again shortly.')
  const { omitted } = app.history.log
  const searched = omitted
    ? `The events since ${iso(omitted.until)}`
    : `The last ${app.settings.kafka.historyDays} days of history`
  throw new Problem('not-found', `${searched} hold no revision "${id}" of "${connectorKey.name}".`)
}

export async function compareRevisions(
  app: App,
  connectorKey: ConnectorKey,
  from: string,
  to: string,
): Promise<Comparison> {
  const [before, after] = await Promise.all([
    findRevision(app, connectorKey, from),
    findRevision(app, connectorKey, to),
  ])
  return compare(app, connectorKey, before, after)
}
