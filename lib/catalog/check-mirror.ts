import { splitList, type Config } from '@/lib/connector/config'
import type { FieldError } from '@/lib/connector/problem'
import { addressKeys, mirrorKind, SIDES } from './mirror-sides'

/** Goes by a pattern's start, since running a user's regular expression could stall the server. */
function matchesOwnCopies(pattern: string, prefix: string): boolean {
  const [, start, rest] = /^((?:[\w-]|\\?\.(?![*+]))*)\.[*+](.*)$/.exec(pattern) ?? []
  if (start === undefined || (start !== '' && rest !== '')) return false
  return prefix.repeat(2).startsWith(start.replaceAll('\\', ''))
}

function loops(config: Config): FieldError[] {
  const source = splitList(config['source.cluster.bootstrap.servers'])
  const target = splitList(config['producer.override.bootstrap.servers'] ?? config['target.cluster.bootstrap.servers'])
  if (!source.some((address) => target.includes(address))) return []
  const loop = (key: string, cure: string): FieldError[] => [
    { key, message: `Source and target are one cluster, so copies would be copied again without end. ${cure}` },
  ]

  const policy = config['replication.policy.class']?.trim() ?? 'DefaultReplicationPolicy'
  if (policy.endsWith('IdentityReplicationPolicy')) return loop('replication.policy.class', 'Use the default policy.')
  const alias = config['source.cluster.alias']?.trim() ?? 'source'
  // MirrorMaker itself skips a topic whose name starts with the target's alias.
  if (!policy.endsWith('DefaultReplicationPolicy') || alias === (config['target.cluster.alias']?.trim() ?? 'target'))
    return []

  const prefix = alias + (config['replication.policy.separator'] ?? '.')
  const excluded = splitList(config['topics.exclude']).some((item) => item.includes(alias) || item.includes('${'))
  if (!excluded && splitList(config.topics ?? '.*').some((pattern) => matchesOwnCopies(pattern, prefix)))
    return loop('topics', 'Name topics in a way that does not match their copies.')
  if (/^\s*true\s*$/i.test(config['heartbeats.replication.enabled'] ?? 'true'))
    return loop('heartbeats.replication.enabled', 'Set this to false, or heartbeats loop.')
  return []
}

export function checkMirror(config: Config): FieldError[] {
  const kind = mirrorKind(config)
  if (!kind) return []
  const missing = SIDES.filter((side) => kind !== 'Heartbeat' || side === 'target')
    .filter((side) => addressKeys(config, side).every((key) => key.includes('.override.')))
    .map((side) => ({
      key: `${side}.cluster.bootstrap.servers`,
      message: `The ${side} has no address. Name a Kafka cluster from Patchbay's settings, or give its brokers.`,
    }))
  return [...missing, ...(kind === 'Source' ? loops(config) : [])]
}
