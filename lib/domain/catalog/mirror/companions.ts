import { AS_BYTES } from '@/lib/domain/catalog/cards/common'
import type { Config } from '@/lib/domain/connector/config'
import { mirrorKind } from './sides'

export interface Companion {
  name: string
  label: string
  help: string
  config: Config
}

/** The clusters, their credentials and the naming of copies, on which all three connectors must agree. */
const SHARED = /^(source|target|producer\.override|replication\.policy)\.|^config\.action\.reload$/
const CHECKPOINTS = /^(topics|topics\.exclude|offset-syncs\.topic\.location)$/

/** The connectors that may be created together with a mirror. None for any other config. */
export function companionsOf(name: string, mirror: Config): Companion[] {
  if (mirrorKind(mirror) !== 'Source') return []
  const keys = (pattern: RegExp): Config =>
    Object.fromEntries(Object.entries(mirror).filter(([key]) => pattern.test(key)))
  const common = (kind: string): Config => ({
    'connector.class': `org.apache.kafka.connect.mirror.Mirror${kind}Connector`,
    ...keys(SHARED),
    ...AS_BYTES,
  })
  const replicas = mirror['replication.factor'] ?? '-1'
  return [
    {
      name: `${name}-checkpoints`,
      label: 'Checkpoints',
      help: "Translates consumer groups' offsets, so that a consumer can go on in the target cluster.",
      config: { ...common('Checkpoint'), ...keys(CHECKPOINTS), 'checkpoints.topic.replication.factor': replicas },
    },
    {
      name: `${name}-heartbeats`,
      label: 'Heartbeats',
      help: 'Writes a record to the topic "heartbeats" in the target every second, for monitoring.',
      config: { ...common('Heartbeat'), 'heartbeats.topic.replication.factor': replicas },
    },
  ]
}
