import type { Config } from '@/lib/domain/connector/config'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { addressKeys, mirrorKind, SIDES } from './sides'

export interface KafkaCluster {
  brokers: string[]
  properties?: Record<string, string>
}

export type KafkaClusters = Record<string, KafkaCluster>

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

/**
 * A copy of a mirror lacks the credentials that the settings gave it, and its user never knew them. Without its address
 * and hidden keys, such a side is filled in again.
 */
export function leaveToFillIn(config: Config, known: { alias: string; brokers: string[] }[]): Config {
  if (!mirrorKind(config)) return config
  const dropped = SIDES.flatMap((side) => {
    const prefixes = [`${side}.cluster.`, ...(side === 'target' ? ['producer.override.'] : [])]
    const address = known.find(({ alias }) => alias === config[`${side}.cluster.alias`]?.trim())?.brokers.join(',')
    const addresses = addressKeys(config, side)
    const own = (key: string): boolean => prefixes.some((prefix) => key.startsWith(prefix))
    const hidden = Object.keys(config).filter((key) => own(key) && config[key] === HIDDEN)
    const filled = addresses.length > 0 && addresses.every((key) => own(key) && config[key] === address)
    return filled && hidden.length > 0 ? [...addresses, ...hidden] : []
  })
  return Object.fromEntries(Object.entries(config).filter(([key]) => !dropped.includes(key)))
}
