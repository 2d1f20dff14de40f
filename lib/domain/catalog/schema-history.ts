import type { FieldError } from '@/lib/base/problem'
import { connectorClass, mapConfig, type Config } from '@/lib/domain/connector/config'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import type { KafkaCluster } from './mirror/fill-in'

/**
 * Debezium's sources for MySQL, MariaDB, SQL Server, Oracle, Db2 and Informix keep their tables' definitions in a Kafka
 * topic. They reach it with clients of their own, which know nothing of the worker's address or login.
 */

const HISTORY = 'schema.history.internal'
export const HISTORY_TOPIC = `${HISTORY}.kafka.topic`
const HISTORY_ADDRESS = `${HISTORY}.kafka.bootstrap.servers`
const KEEPS_HISTORY = /^(io\.debezium\.connector\.\w+\.)?(MySql|MariaDb|SqlServer|Oracle|Db2|Informix)(Connector)?$/

/** Debezium 1 has no `topic.prefix`, and other keys for its history. */
const keepsHistoryInKafka = (config: Config): boolean =>
  KEEPS_HISTORY.test(connectorClass(config)) &&
  Boolean(config['topic.prefix']?.trim()) &&
  /^(.*\.KafkaSchemaHistory)?$/.test(config[HISTORY]?.trim() ?? '')

export const historyTopicFor = (config: Config): string => `${config['topic.prefix']?.trim()}.schema-history`

const addressesIn = (config: Config): string[] =>
  Object.entries(config).flatMap(([key, value]) =>
    /history.*bootstrap\.(servers|controllers)\s*$/i.test(key) && value.trim() ? [value] : [],
  )

/** The keys that lead the history's clients to this cluster. A config with any other address gets none of them. */
function connectionFor(config: Config, kafka: KafkaCluster | undefined): Config {
  if (!kafka || !keepsHistoryInKafka(config)) return {}
  const address = kafka.brokers.join(',')
  if (addressesIn(config).some((each) => each !== address)) return {}
  const properties = Object.entries(kafka.properties ?? {}).flatMap(([key, value]) =>
    ['producer', 'consumer'].map((client) => [`${HISTORY}.${client}.${key}`, value]),
  )
  return { ...Object.fromEntries(properties), [HISTORY_ADDRESS]: address }
}

/**
 * Gives the history a topic, and the address and login of Connect's Kafka cluster, where the config has none. A hidden
 * value that came from the settings is put in again, since the user who copies or moves the connector never knew it,
 * but only into a connection that is still as the settings describe it.
 */
export function fillInHistory(config: Config, kafka: KafkaCluster | undefined, stored: Config): Config {
  if (!keepsHistoryInKafka(config)) return config
  const connection = connectionFor(config, kafka)
  const intact = Object.entries(connection).every(([key, value]) => [value, HIDDEN].includes(config[key] ?? value))
  const wasFilled = (key: string): boolean =>
    intact && Object.hasOwn(connection, key) && (stored[key] ?? connection[key]) === connection[key]
  return {
    ...mapConfig(config, (value, key) => (value === HIDDEN && wasFilled(key) ? connection[key]! : value)),
    ...(addressesIn(config).length === 0 && connection),
    ...(!config[HISTORY_TOPIC]?.trim() && { [HISTORY_TOPIC]: historyTopicFor(config) }),
  }
}

/** The keys that hold just what `fillInHistory` takes from the settings. */
export function filledHistoryKeys(config: Config, kafka: KafkaCluster | undefined): string[] {
  return Object.entries(connectionFor(config, kafka)).flatMap(([key, value]) =>
    config[key] === value || config[key] === HIDDEN ? [key] : [],
  )
}

/** Connect's validation passes a history with no address, and the task then fails. */
export function checkHistory(config: Config): FieldError[] {
  if (!keepsHistoryInKafka(config) || config[HISTORY_ADDRESS]?.trim()) return []
  const message =
    "Debezium needs the address of Kafka for its schema history. Patchbay fills it in once an admin names Connect's Kafka cluster in the settings, under clusters.NAME.kafka."
  return [{ key: HISTORY_ADDRESS, message }]
}
