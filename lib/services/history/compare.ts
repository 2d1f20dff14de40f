import type { Revision } from '@/lib/adapters/records/revision'
import type { Comparison } from '@/lib/contract/schemas/history'
import { valueAt, type Config } from '@/lib/domain/connector/config'
import { diffConfigs } from '@/lib/domain/connector/diff'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { allMarks, type Marks } from '@/lib/domain/secrets/marks'
import { hideSecrets, isSealed } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { shownConfig } from '@/lib/services/read-model/connector-view'
import { marksSince, secretKeysAt } from '@/lib/services/read-model/past-secrets'
import { opened } from '@/lib/services/save/apply-policy'

function shown(app: App, connectorKey: ConnectorKey, revision: Revision | null, marks: Marks): Config {
  if (!revision) return {}
  const cluster = app.clusters.get(connectorKey.cluster)
  return cluster
    ? shownConfig(cluster, revision, marks)
    : hideSecrets(
        revision.config,
        secretKeysAt(app, connectorKey, revision.config, allMarks(revision.markedSecret, marks)),
      )
}

/** Compares what secrets hold, since sealing the same one twice gives two values. `at` is the time of the change. */
export function compare(
  app: App,
  connectorKey: ConnectorKey,
  from: Revision | null,
  to: Revision | null,
  at?: number,
): Comparison {
  const [before, after] = [from, to].map((revision) => opened(app, connectorKey, revision?.config ?? {}))
  const differences = diffConfigs(before!, after!)
  if (differences.length === 0) return { changes: [], uncompared: [] }

  const marks = marksSince(app, connectorKey, at)
  const [shownBefore, shownAfter] = [shown(app, connectorKey, from, marks), shown(app, connectorKey, to, marks)]
  const comparison: Comparison = { changes: [], uncompared: [] }
  for (const { key, before, after } of differences) {
    const change = { key, before: valueAt(shownBefore, key), after: valueAt(shownAfter, key) }
    const closed = before !== null && after !== null && (isSealed(before) || isSealed(after))
    if (closed && change.before === change.after) comparison.uncompared.push(key)
    else comparison.changes.push(change)
  }
  return comparison
}
