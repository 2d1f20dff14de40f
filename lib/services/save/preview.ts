import { brief } from '@/lib/base/problem'
import type { Validation } from '@/lib/contract/schemas/validation'
import { suggestKeys } from '@/lib/domain/catalog/checks/suggest-keys'
import { withoutSecretFixes } from '@/lib/domain/catalog/hazards/hazards'
import { warnTwins } from '@/lib/domain/catalog/warnings/consumer-group'
import type { NamedConfig } from '@/lib/domain/catalog/warnings/replication-slot'
import { warnConfig } from '@/lib/domain/catalog/warnings/warn-config'
import type { Config } from '@/lib/domain/connector/config'
import { maskedDiff } from '@/lib/domain/connector/diff'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { pluginsNamedIn } from '@/lib/domain/plugins/plugin'
import { hideSecrets } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { configHazards, shownConfig } from '@/lib/services/read-model/connector-view'
import type { Current } from '@/lib/services/write/commit'
import type { PreparedSave } from './prepare'

/**
 * What someone should see before a save: the diff, and what may surprise them. Secrets are hidden throughout. `batch`
 * has the configs, by name, that are saved to the same cluster together with this one.
 */
export function previewSave(
  app: App,
  { connectorKey, cluster, record }: Current,
  { before, after, secretKeys, markedSecret, policyWarnings, errors }: PreparedSave,
  batch: ReadonlyMap<string, Config> = new Map(),
): Pick<Validation, 'changes' | 'warnings'> {
  const shown = hideSecrets(after, secretKeys)
  const changes = maskedDiff([before, after], [record ? shownConfig(cluster, record, markedSecret) : {}, shown])

  function* others(everywhere: boolean): Generator<NamedConfig> {
    for (const [name, config] of batch) if (name !== connectorKey.name) yield { name, config }
    for (const { connector } of app.views.all()) {
      const here = connector.cluster === connectorKey.cluster
      if (here ? connector.name !== connectorKey.name && !batch.has(connector.name) : everywhere) yield connector
    }
  }
  const definedKeys = pluginsNamedIn(after).flatMap(({ prefix, className }) =>
    (cluster.plugins.definition(className) ?? []).map(({ name }) => prefix + name),
  )
  const surprises = warnConfig(
    shown,
    () => others(true),
    () => others(false),
  )
  const kafkaOf = (name: string): string | undefined => app.settings.clusters[name]?.kafka
  const twins = () =>
    app.views
      .all()
      .filter(({ connector }) => connector.name === connectorKey.name && connector.cluster !== connectorKey.cluster)
      .flatMap(({ connector }) => (kafkaOf(connector.cluster) === kafkaOf(connectorKey.cluster) ? [connector] : []))
  surprises.push(...warnTwins(connectorKey.name, shown, twins))
  const isUntold = ({ key, message }: Hazard): boolean =>
    !errors.some((error) => error.key === key && error.message === message)
  const hazards = withoutSecretFixes(configHazards(cluster.plugins, after), secretKeys)
    .filter(isUntold)
    .map(({ deliberate: _deliberate, ...warning }) => warning)
  return { changes, warnings: brief([...policyWarnings, ...hazards, ...surprises, ...suggestKeys(shown, definedKeys)]) }
}
