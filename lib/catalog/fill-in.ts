import type { Config } from '@/lib/connector/config'
import { addressKeys, mirrorKind, SIDES } from './mirror-sides'

export type KafkaClusters = Record<string, { brokers: string[]; properties?: Record<string, string> }>

/**
 * Gives each side of a MirrorMaker config the address and properties of the cluster that its alias names. A side with
 * any address of its own gets nothing: the settings' credentials go only to the settings' addresses.
 */
export function fillIn(config: Config, kafkaClusters: KafkaClusters): Config {
  if (!mirrorKind(config)) return config
  const filled = { ...config }
  for (const side of SIDES) {
    const alias = config[`${side}.cluster.alias`]?.trim() ?? ''
    if (!Object.hasOwn(kafkaClusters, alias) || addressKeys(config, side).length > 0) continue
    const { brokers, properties } = kafkaClusters[alias]!
    for (const [key, value] of Object.entries({ ...properties, 'bootstrap.servers': brokers.join(',') })) {
      filled[`${side}.cluster.${key}`] = value
      if (side === 'target') filled[`producer.override.${key}`] = value
    }
  }
  return filled
}
