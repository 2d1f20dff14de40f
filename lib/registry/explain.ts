import { suggestKeys } from '@/lib/catalog/suggest-keys'
import { warnConfig } from '@/lib/catalog/warn-config'
import { valueAt } from '@/lib/connector/config'
import { diffConfigs } from '@/lib/connector/diff'
import { pluginsNamedIn } from '@/lib/connector/plugin'
import { hideSecrets } from '@/lib/connector/secrets'
import type { Validation } from '@/lib/connector/validation'
import type { Connector } from '@/lib/connector/view'
import type { App } from './app'
import type { Prepared } from './prepare-save'
import { shownConfig } from './present'
import type { Current } from './write'

/** What someone should see before a save: the diff, and what may surprise them. Secrets are hidden throughout. */
export function explain(
  app: App,
  { place, cluster, record }: Current,
  { before, after, secretKeys, markedSecret, policyWarnings }: Prepared,
): Pick<Validation, 'changes' | 'warnings'> {
  const [shownBefore, shown] = [
    record ? shownConfig(cluster, record, markedSecret) : {},
    hideSecrets(after, secretKeys),
  ]
  const changes = diffConfigs(before, after).map(({ key }) => ({
    key,
    before: valueAt(shownBefore, key),
    after: valueAt(shown, key),
  }))

  function* others(): Generator<Connector> {
    for (const { connector } of app.views.all()) {
      if (connector.name !== place.name || connector.cluster !== place.cluster) yield connector
    }
  }
  const definedKeys = pluginsNamedIn(after).flatMap(({ prefix, className }) =>
    (cluster.plugins.definition(className) ?? []).map(({ name }) => prefix + name),
  )
  return { changes, warnings: [...policyWarnings, ...warnConfig(shown, others), ...suggestKeys(shown, definedKeys)] }
}
