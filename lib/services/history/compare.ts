import type { Revision } from '@/lib/adapters/records/revision'
import type { Comparison } from '@/lib/contract/schemas/history'
import type { Config } from '@/lib/domain/connector/config'
import { maskedDiff, sameConfig } from '@/lib/domain/connector/diff'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { allMarks, type Marks } from '@/lib/domain/secrets/marks'
import { hideSecrets, isSealed } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { shownConfig } from '@/lib/services/read-model/connector-view'
import { marksSince, secretKeysAt } from '@/lib/services/read-model/past-secrets'
import { opened } from '@/lib/services/secrets/opened'

function shown(app: App, connectorKey: ConnectorKey, revision: Revision | null, marks: Marks): Config {
  if (!revision) return {}
  const cluster = app.clusters.get(connectorKey.cluster)
  if (cluster) return shownConfig(cluster, revision, marks)
  const { config, markedSecret } = revision
  return hideSecrets(config, secretKeysAt(app, connectorKey, config, allMarks(markedSecret, marks)))
}

/** Compares what secrets hold, since sealing the same one twice gives two values. `at` is the time of the change. */
export function compare(
  app: App,
  connectorKey: ConnectorKey,
  from: Revision | null,
  to: Revision | null,
  at?: number,
): Comparison {
  const [before, after] = [opened(app, connectorKey, from?.config), opened(app, connectorKey, to?.config)]
  if (sameConfig(before, after)) return { changes: [], uncompared: [] }

  const marks = marksSince(app, connectorKey, at)
  const all = maskedDiff([before, after], [shown(app, connectorKey, from, marks), shown(app, connectorKey, to, marks)])
  // A secret whose key is gone stays sealed, so nobody can tell whether it has changed.
  const uncompared = all
    .filter(({ key, ...change }) => change.before === change.after && (isSealed(before[key]!) || isSealed(after[key]!)))
    .map(({ key }) => key)
  return { changes: all.filter(({ key }) => !uncompared.includes(key)), uncompared }
}
