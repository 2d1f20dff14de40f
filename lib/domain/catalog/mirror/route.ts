import { splitList, type Config } from '@/lib/domain/connector/config'
import { examplesOf, joinList, readRegex } from '@/lib/domain/patterns/java-regex'

/** Where a MirrorSourceConnector copies from and to, and what it does with each topic. */
export interface MirrorRoute {
  from: string[]
  to: string[]
  keepsNames: boolean
  /** The name of a topic's copy, or undefined if the topic is not copied. */
  copyOf: (topic: string) => string | undefined
  /** Names that its patterns are likely to match. */
  examples: string[]
}

const DEFAULT_EXCLUDE = 'mm2.*\\.internal,.*\\.replica,__.*'

const addresses = (list: string | undefined): string[] =>
  splitList(list?.toLowerCase()).map((address) => address.replace(/^(\w+:\/\/)?localhost:/, '127.0.0.1:'))

export const sameCluster = (a: string[], b: string[]): boolean => a.some((address) => b.includes(address))

export const endsOf = (config: Config): Pick<MirrorRoute, 'from' | 'to'> => ({
  from: addresses(config['source.cluster.bootstrap.servers']),
  to: addresses(config['producer.override.bootstrap.servers'] ?? config['target.cluster.bootstrap.servers']),
})

export const keepsNames = (config: Config): boolean =>
  /IdentityReplicationPolicy\s*$/.test(config['replication.policy.class'] ?? '')

/** Undefined where we cannot tell: for a policy of someone's own, a reference, or a pattern that we cannot read. */
export function mirrorRoute(config: Config): MirrorRoute | undefined {
  const included = readRegex(joinList(config.topics ?? '.*'))
  const excluded = readRegex(joinList(config['topics.exclude'] ?? DEFAULT_EXCLUDE))
  const prefixes = /DefaultReplicationPolicy\s*$|^$/.test(config['replication.policy.class'] ?? '')
  if (!included || !excluded || !(prefixes || keepsNames(config))) return undefined

  const separator = config['replication.policy.separator'] || '.'
  const prefix = (config['source.cluster.alias']?.trim() ?? 'source') + separator
  const target = config['target.cluster.alias']?.trim() ?? 'target'
  const copyOf = (topic: string): string | undefined => {
    if (!included.matches(topic) || excluded.matches(topic)) return undefined
    if (!prefixes) return topic
    // MirrorMaker skips a topic whose name says that it came from the target.
    return topic.split(separator).slice(0, -1).includes(target) ? undefined : prefix + topic
  }
  const examples = ['x', ...examplesOf(included.root)]
    .filter((name) => name.length < 250)
    .flatMap((name) => [name, prefix + name])
  return { ...endsOf(config), keepsNames: !prefixes, copyOf, examples }
}
