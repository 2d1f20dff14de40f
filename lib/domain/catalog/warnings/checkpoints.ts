import type { FieldError } from '@/lib/base/problem'
import { endsOf, sameCluster } from '@/lib/domain/catalog/mirror/route'
import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import type { Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'
import type { NamedConfig } from './replication-slot'

/** What decides the names of the copies and where the offset syncs are, each with MirrorMaker's default. */
const AGREED = {
  'replication.policy.separator': '.',
  'replication.policy.class': 'DefaultReplicationPolicy',
  'offset-syncs.topic.location': 'source',
}

function differences(a: Config, b: Config): string[] {
  return Object.entries(AGREED).flatMap(([key, fallback]) => {
    const read = (config: Config): string => {
      const value = config[key]?.trim() || fallback
      return key.endsWith('.class') ? simpleName(value) : value
    }
    return read(a) === read(b) ? [] : key
  })
}

function sameRoute(a: Config, b: Config): boolean {
  const [ours, theirs] = [endsOf(a), endsOf(b)]
  return sameCluster(ours.from, theirs.from) && sameCluster(ours.to, theirs.to)
}

/** A checkpoint connector that fits no mirror between its clusters runs, and translates nothing that a consumer can use. */
export function warnCheckpoints(config: Config, others: () => Iterable<NamedConfig>): FieldError[] {
  const kind = mirrorKind(config)
  if (kind !== 'Source' && kind !== 'Checkpoint') return []
  const route = [...others()].filter(
    (other) => 'source.cluster.alias' in other.config && sameRoute(config, other.config),
  )
  const ofKind = (wanted: string): NamedConfig[] => route.filter((other) => mirrorKind(other.config) === wanted)
  const mirrors = ofKind('Source')
  const fitsNone = (checkpoint: Config): boolean =>
    mirrors.every((mirror) => differences(checkpoint, mirror.config).length > 0)
  const partners =
    kind === 'Source' ? ofKind('Checkpoint').filter((each) => fitsNone(each.config)) : fitsNone(config) ? mirrors : []
  const partner = partners.find((each) => differences(config, each.config).length > 0)
  if (!partner) return []
  const noun = kind === 'Source' ? 'checkpoint connector' : 'mirror'
  const message = `The ${noun} "${partner.name}" has another value for this key. Consumer groups' offsets are translated for the copies only if a mirror and its checkpoint connector agree: give both the same value.`
  return differences(config, partner.config).map((key) => ({ key, message }))
}
