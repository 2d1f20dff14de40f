import { fillIn } from '@/lib/domain/catalog/mirror/fill-in'
import { addressKeys, mirrorKind, SIDES } from '@/lib/domain/catalog/mirror/sides'
import { selectedBy } from '@/lib/domain/policy/mirror-lists'
import { anyOf, eachKey, type Check, type PolicyInput } from '@/lib/domain/policy/rule'
import { escapeDots } from '@/lib/domain/policy/topic-fixes'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

const CONNECTION = /(^|\.)(bootstrap|security|sasl|ssl)\./i

/** The keys that hold just what the server fills in, on a side whose every address is the settings' own. */
export function filledMirrorKeys({ config, className, policy }: PolicyInput): string[] {
  if (!mirrorKind(config)) return []
  return SIDES.flatMap((side) => {
    const alias = `${side}.cluster.alias`
    const filled = fillIn({ 'connector.class': className, [alias]: config[alias] ?? '' }, policy.kafkaClusters)
    const same = (key: string): boolean => config[key] === filled[key]
    if (!addressKeys(config, side).every(same)) return []
    const client = (key: string): string => key.split('.', 2).join('.')
    return Object.keys(filled).filter(
      (key) =>
        ![alias, 'connector.class'].includes(key) &&
        (same(key) || config[key] === HIDDEN) &&
        same(`${client(key)}.bootstrap.servers`),
    )
  })
}

/** The evaluation later drops the violations of keys that `filledMirrorKeys` returns. */
const connections = eachKey((key, value, { config, policy }) => {
  if (!mirrorKind(config)) return undefined
  if (key === 'replication.policy.separator' && !/^[._-]$/.test(value))
    return { rule: 'mirror-clusters', message: 'Use ".", "_" or "-".' }
  // The unprefixed protocol is in the definition, and has no effect.
  if (!CONNECTION.test(key) || key === 'security.protocol') return undefined
  const aliases = Object.keys(policy.kafkaClusters)
  const cure =
    aliases.length > 0 ? `Leave this out, and use the alias ${anyOf(aliases)}.` : 'They name none: ask an admin.'
  const message = `A mirror's addresses and credentials come from the settings' Kafka clusters. ${cure}`
  return { rule: 'mirror-clusters', message, grants: 'credentials' }
})

const groupOffsets: Check = (input) => {
  const { config, rights } = input
  const syncs = !/^(false)?$/i.test(config['sync.group.offsets.enabled']?.trim() ?? '')
  if (mirrorKind(config) !== 'Checkpoint' || !syncs || !rights) return []
  const { topicPrefixes } = rights
  const outside = selectedBy(input, 'groups').find(({ text }) => !topicPrefixes.some((each) => text.startsWith(each)))
  if (!outside) return []
  const message = `Syncing offsets moves these groups in the target. Name only groups that start as your team's topics do.`
  return [{ key: 'groups', rule: 'mirror-clusters', message, fix: escapeDots(input, outside, topicPrefixes) }]
}

export const MIRROR_CHECKS: Check[] = [connections, groupOffsets]
