import type { Config } from '@/lib/connector/config'
import type { FieldError } from '@/lib/connector/problem'
import { HIDDEN } from '@/lib/connector/secrets'
import type { NamedConfig } from './replication-slot'

const GROUP = 'consumer.override.group.id'

const brokersOf = (config: Config): string => config['consumer.override.bootstrap.servers']?.trim() ?? ''

/** Connect requires one of these two keys of every sink. */
const isSink = (config: Config): boolean =>
  Boolean(config.topics?.trim() || config['topics.regex']?.trim()) && !('source.cluster.alias' in config)

/** `neighbours` gives the other connectors of the same Connect cluster. */
export function warnGroup(config: Config, neighbours: () => Iterable<NamedConfig>): FieldError[] {
  const group = config[GROUP]?.trim()
  if (!group || group === HIDDEN || !isSink(config)) return []
  for (const { name, config: theirs } of neighbours()) {
    const shared = (theirs[GROUP]?.trim() || `connect-${name}`) === group && brokersOf(theirs) === brokersOf(config)
    if (!shared || !isSink(theirs)) continue
    const message = `The sink "${name}" is in this consumer group too. Two sinks in one group split the partitions of a topic that both read, so each gets only some records, and they share their offsets: choose another group.`
    return [{ key: GROUP, message }]
  }
  return []
}
