import type { FieldError } from '@/lib/base/problem'
import { describeConfig } from '@/lib/domain/catalog/describe'
import type { Config } from '@/lib/domain/connector/config'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import type { NamedConfig } from './replication-slot'

const GROUP = 'consumer.override.group.id'

const brokersOf = (config: Config): string => config['consumer.override.bootstrap.servers']?.trim() ?? ''

const isSink = (config: Config): boolean => describeConfig(config).direction === 'sink'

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

/** `twins` gives the connectors of this name on other Connect clusters that use the same Kafka, as after a promotion. */
export function warnTwins(
  name: string,
  config: Config,
  twins: () => { cluster: string; config: Config }[],
): FieldError[] {
  const groupOf = (each: Config): string => each[GROUP]?.trim() || `connect-${name}`
  if (!isSink(config) || groupOf(config) === HIDDEN) return []
  const twin = twins().find(
    ({ config: theirs }) =>
      isSink(theirs) && groupOf(theirs) === groupOf(config) && brokersOf(theirs) === brokersOf(config),
  )
  if (!twin) return []
  const message = `By the settings, ${twin.cluster} uses the same Kafka, and its sink "${name}" has the same consumer group. While both run, each gets only some records, and they share their offsets: give one of them its own ${GROUP}.`
  return [{ key: GROUP, message }]
}
