import { createHash } from 'node:crypto'
import type { Settings } from '@/lib/adapters/settings/schema'
import { fillIn, type KafkaCluster } from '@/lib/domain/catalog/mirror/fill-in'
import { SIDES } from '@/lib/domain/catalog/mirror/sides'
import { filledHistoryKeys, fillInHistory } from '@/lib/domain/catalog/schema-history'
import { readsBinlog, SERVER_ID } from '@/lib/domain/catalog/warnings/debezium'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

/** How a plugin's own clients reach a Connect cluster's Kafka. Patchbay's own login is never lent to them. */
export function kafkaOf({ clusters, kafka, kafkaClusters }: Settings, cluster: string): KafkaCluster | undefined {
  const alias = clusters[cluster]?.kafka
  if (alias) return kafkaClusters[alias]
  return kafka.tls || kafka.sasl ? undefined : { brokers: kafka.brokers }
}

/** MySQL tells its replicas apart by a 32-bit number. People choose small ones, so this one is large. */
const serverIdOf = ({ cluster, name }: ConnectorKey): string =>
  String(2 ** 30 + (createHash('sha256').update(`${cluster}/${name}`).digest().readUInt32BE() % 2 ** 30))

/** A config that is sent for saving, with all that the server fills in. `stored` is the opened config that it replaces. */
export function filledIn(settings: Settings, connectorKey: ConnectorKey, config: Config, stored: Config): Config {
  // Debezium 1, which has no `topic.prefix`, chooses a server id itself.
  const lacksId = readsBinlog(config) && config['topic.prefix']?.trim() && !config[SERVER_ID]?.trim()
  const serverId = lacksId ? { [SERVER_ID]: serverIdOf(connectorKey) } : undefined
  const named = fillIn({ ...config, ...serverId, name: connectorKey.name }, settings.kafkaClusters)
  return fillInHistory(named, kafkaOf(settings, connectorKey.cluster), stored)
}

function filledMirrorKeys(settings: Settings, config: Config): string[] {
  return SIDES.flatMap((side) => {
    const [alias, address] = [`${side}.cluster.alias`, `${side}.cluster.bootstrap.servers`]
    const bare = { 'connector.class': connectorClass(config), [alias]: config[alias] ?? '' }
    const filled = fillIn(bare, settings.kafkaClusters)
    const keys = Object.keys(filled).filter((key) => !Object.hasOwn(bare, key))
    const intact = keys.every((key) => config[key] === filled[key] || (key !== address && config[key] === HIDDEN))
    return intact ? keys : []
  })
}

/** A config as shown, without what the server filled in for its cluster and name. A save elsewhere fills that in afresh. */
export function withoutFilledIn(settings: Settings, connectorKey: ConnectorKey, config: Config): Config {
  const filled = [
    ...filledMirrorKeys(settings, config),
    ...filledHistoryKeys(config, kafkaOf(settings, connectorKey.cluster)),
    ...(config[SERVER_ID] === serverIdOf(connectorKey) ? [SERVER_ID] : []),
  ]
  return Object.fromEntries(Object.entries(config).filter(([key]) => !filled.includes(key)))
}
