import type { FieldError } from '@/lib/base/problem'
import { findLoop } from '@/lib/domain/catalog/mirror/loop'
import { endsOf, keepsNames, mirrorRoute, sameCluster, type MirrorRoute } from '@/lib/domain/catalog/mirror/route'
import { addressKeys, mirrorKind, SIDES } from '@/lib/domain/catalog/mirror/sides'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { isInvalid, joinList } from '@/lib/domain/patterns/java-regex'

function loopsInOneCluster(config: Config): FieldError[] {
  const { from, to } = endsOf(config)
  if (!sameCluster(from, to)) return []
  const loop = (key: string, cure: string): FieldError[] => [
    { key, message: `Source and target are one cluster, so copies would be copied again without end. ${cure}` },
  ]

  if (keepsNames(config)) return loop('replication.policy.class', 'Use the default policy.')
  const route = mirrorRoute(config)
  if (route && findLoop(route, [])) return loop('topics', 'Name topics in a way that does not match their copies.')
  // Heartbeats are copied whatever the lists of topics say.
  const heartbeats = mirrorRoute({ ...config, topics: '.*heartbeats', 'topics.exclude': '' })
  if (
    /^\s*true\s*$/i.test(config['heartbeats.replication.enabled'] ?? 'true') &&
    heartbeats &&
    findLoop(heartbeats, [])
  )
    return loop('heartbeats.replication.enabled', 'Set this to false, or heartbeats loop.')
  return []
}

/** In a class, a group, an alternative or a reference, these signs may have a meaning. */
const matchesNoTopic = (pattern: string): boolean => /[\s%&#]/.test(pattern) && !/[[(|{]/.test(pattern)

export function checkMirror(config: Config): FieldError[] {
  const kind = mirrorKind(config)
  if (!kind) return []
  const missing = SIDES.filter((side) => kind !== 'Heartbeat' || side === 'target')
    .filter((side) => addressKeys(config, side).every((key) => key.includes('.override.')))
    .map((side) => ({
      key: `${side}.cluster.bootstrap.servers`,
      message: `The ${side} has no address. Name a Kafka cluster from Patchbay's settings, or give its brokers.`,
    }))
  const broken = ['topics', 'topics.exclude', 'groups', 'groups.exclude']
    .filter((key) => kind !== 'Heartbeat' && isInvalid(joinList(config[key] ?? '')))
    .map((key) => ({
      key,
      message:
        'This is no regular expression. Write ".*" for "anything", close each bracket, and use commas only between patterns.',
    }))
  const hopeless = ['topics', 'topics.exclude']
    .filter((key) => kind !== 'Heartbeat' && splitList(config[key]).some(matchesNoTopic))
    .map((key) => ({
      key,
      message: 'No topic has a space, a line break, "%", "&" or "#" in its name. Put commas between patterns.',
    }))
  return [...missing, ...broken, ...hopeless, ...(kind === 'Source' ? loopsInOneCluster(config) : [])]
}

/** Refuses a mirror that closes a circle with others, as two that keep names and run against each other do. */
export function checkAgainstMirrors(config: Config, others: { name: string; config: Config }[]): FieldError[] {
  const route = mirrorKind(config) === 'Source' && mirrorRoute(config)
  if (!route) return []
  const names = new Map<MirrorRoute, string>()
  for (const other of others) {
    const each = mirrorKind(other.config) === 'Source' && mirrorRoute(other.config)
    if (each) names.set(each, other.name)
  }
  const through = findLoop(route, [...names.keys()])?.map((each) => `"${names.get(each)}"`)
  if (!through?.length) return []
  const cure = `Choose topics that do not come back${route.keepsNames ? ', or let the copies have a prefix' : ''}.`
  const message = `Copies would come back through ${through.join(' and ')}, and be copied again without end. ${cure}`
  return [{ key: 'topics', message }]
}
