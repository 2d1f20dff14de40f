import type { FieldError } from '@/lib/base/problem'
import { connectorClass, type Config } from '@/lib/domain/connector/config'

export interface NamedConfig {
  name: string
  config: Config
}

export const IDLE_SLOT =
  "While this connector is paused, stopped or failed, PostgreSQL keeps its write-ahead log for the replication slot, until the database's disk is full."

const POSTGRES = /^(io\.debezium\.connector\.postgresql\.PostgresConnector|Postgres(Connector)?)$/

/** The replication slot that a Debezium PostgreSQL connector holds. Its name is unique on a server, across databases. */
export function slotOf(config: Config): { server: string; name: string } | undefined {
  if (!POSTGRES.test(connectorClass(config))) return undefined
  const host = config['database.hostname']?.trim().toLowerCase().replace(/\.$/, '')
  const port = (config['database.port']?.trim() || '5432').replace(/^0+/, '')
  return { server: host ? `${host}:${port}` : '', name: config['slot.name']?.trim() || 'debezium' }
}

export function warnSlot(config: Config, others: () => Iterable<NamedConfig>): FieldError[] {
  const slot = slotOf(config)
  if (!slot?.server) return []
  const rival = [...others()].find((other) => {
    const theirs = slotOf(other.config)
    return theirs?.server === slot.server && theirs.name === slot.name
  })
  if (!rival) return []
  const which = config['slot.name']?.trim() ? 'this slot' : 'the default slot, "debezium",'
  const message = `The connector "${rival.name}" uses ${which} on the same server. Two that share a slot fail, or take each other's changes: choose another name.`
  return [{ key: 'slot.name', message }]
}
