import { valueAt, type Config } from '@/lib/domain/connector/config'
import { diffConfigs } from '@/lib/domain/connector/diff'
import type { Comparison } from '@/lib/contract/schemas/history'
import { allMarks, type Marks } from '@/lib/domain/secrets/marks'
import { hideSecrets, isSealed } from '@/lib/domain/secrets/secrets'
import type { Revision } from '@/lib/adapters/records/revision'
import type { App, Place } from '@/lib/services/app'
import { opened } from '@/lib/services/save/apply-policy'
import { marksSince, secretKeysAt } from '@/lib/services/read-model/past-secrets'
import { shownConfig } from '@/lib/services/read-model/present'

function shown(app: App, place: Place, revision: Revision | null, marks: Marks): Config {
  if (!revision) return {}
  const cluster = app.clusters.get(place.cluster)
  return cluster
    ? shownConfig(cluster, revision, marks)
    : hideSecrets(revision.config, secretKeysAt(app, place, revision.config, allMarks(revision.markedSecret, marks)))
}

/** Compares what secrets hold, since sealing the same one twice gives two values. `at` is the time of the change. */
export function compare(app: App, place: Place, from: Revision | null, to: Revision | null, at?: number): Comparison {
  const [before, after] = [from, to].map((revision) => opened(app, place, revision?.config ?? {}))
  const differences = diffConfigs(before!, after!)
  if (differences.length === 0) return { changes: [], uncompared: [] }

  const marks = marksSince(app, place, at)
  const [shownBefore, shownAfter] = [shown(app, place, from, marks), shown(app, place, to, marks)]
  const comparison: Comparison = { changes: [], uncompared: [] }
  for (const { key, before, after } of differences) {
    const change = { key, before: valueAt(shownBefore, key), after: valueAt(shownAfter, key) }
    const closed = before !== null && after !== null && (isSealed(before) || isSealed(after))
    if (closed && change.before === change.after) comparison.uncompared.push(key)
    else comparison.changes.push(change)
  }
  return comparison
}
