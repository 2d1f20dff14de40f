import type { FieldError } from '@/lib/base/problem'
import { HISTORY_TOPIC, historyTopicFor } from '@/lib/domain/catalog/schema-history'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import type { NamedConfig } from './replication-slot'

/** A copy of a Debezium source starts with its original's server id and history topic, and must share neither. */

export const SERVER_ID = 'database.server.id'

export const readsBinlog = (config: Config): boolean =>
  /^(io\.debezium\.connector\.\w+\.)?(MySql|MariaDb)(Connector)?$/.test(connectorClass(config))

function replicaOf(config: Config): string | undefined {
  const [host, port, id] = ['database.hostname', 'database.port', SERVER_ID].map((key) => config[key]?.trim())
  return readsBinlog(config) && host && id ? `${host.toLowerCase()}:${port || '3306'}/${id}` : undefined
}

export function warnServerId(config: Config, others: () => Iterable<NamedConfig>): FieldError[] {
  const replica = replicaOf(config)
  const rival = replica && [...others()].find((other) => replicaOf(other.config) === replica)
  if (!rival) return []
  const message = `The connector "${rival.name}" has this server id on the same server, and MySQL disconnects one whenever the other connects.`
  return [{ key: SERVER_ID, message, fix: { label: 'Let Patchbay choose one', value: '' } }]
}

export function warnHistoryTopic(config: Config, neighbours: () => Iterable<NamedConfig>): FieldError[] {
  const topic = config[HISTORY_TOPIC]?.trim()
  const rival = topic && [...neighbours()].find((other) => other.config[HISTORY_TOPIC]?.trim() === topic)
  if (!rival) return []
  const own = historyTopicFor(config)
  const message = `The connector "${rival.name}" keeps its schema history in this topic. Each needs its own, and its own topic prefix.`
  return [
    { key: HISTORY_TOPIC, message, ...(own !== topic && { fix: { label: 'Use a topic of its own', value: own } }) },
  ]
}
