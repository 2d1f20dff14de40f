import { marksOf } from '@/lib/adapters/records/marks'
import { valueAt, type Config } from '@/lib/domain/connector/config'
import type { Change } from '@/lib/domain/connector/diff'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { keysMatching } from '@/lib/domain/patterns/glob'
import { allMarks, type Marks } from '@/lib/domain/secrets/marks'
import { findSecrets, HIDDEN } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'

/** What was written earlier is shown by today's rules, settings and marks, since it may hold a secret in clear. */

/** The keys that were marked at any time from `since` on. Lifting a mark must not show what it has hidden. */
export function marksSince(app: App, connectorKey: ConnectorKey, since = 0): string[] {
  const cluster = app.clusters.get(connectorKey.cluster)
  return allMarks(
    cluster && marksOf(cluster.stored(connectorKey.name)),
    app.history.log.marksSince(connectorKey, since),
  )
}

/** History outlasts a cluster's place in the settings. */
export function secretKeysAt(app: App, { cluster }: ConnectorKey, config: Config, marks: Marks): Set<string> {
  return (
    app.clusters.get(cluster)?.plugins.knownSecretKeys(config, marks) ??
    findSecrets(config, new Set(), [...marks, ...keysMatching(config, app.settings.secretKeyPatterns)])
  )
}

/** Hides what has become secret since the worker published these changes. `config` gives the keys around them. */
export function hideChanges(
  app: App,
  connectorKey: ConnectorKey,
  changes: Change[],
  config: Config,
  marks: Marks,
): Change[] {
  if (changes.length === 0) return changes
  function hiding(side: 'before' | 'after'): (change: Change) => string | null {
    const values = changes.flatMap((change): [string, string][] => (change[side] ? [[change.key, change[side]]] : []))
    const secretKeys = secretKeysAt(app, connectorKey, { ...config, ...Object.fromEntries(values) }, marks)
    // The worker cuts long values, and what gives one away may be in the rest.
    const isCut = (value: string, key: string): boolean => value.endsWith('…') && valueAt(config, key) === HIDDEN
    return ({ key, [side]: value }) => (value && (secretKeys.has(key) || isCut(value, key)) ? HIDDEN : value)
  }
  const [before, after] = [hiding('before'), hiding('after')]
  return changes.map((change) => ({ key: change.key, before: before(change), after: after(change) }))
}
