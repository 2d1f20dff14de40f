import { connectorClass, type Config } from '@/lib/domain/connector/config'
import { namesClass } from '@/lib/domain/plugins/plugin'

export const SIDES = ['source', 'target'] as const
export type Side = (typeof SIDES)[number]

const KINDS = ['Source', 'Checkpoint', 'Heartbeat'] as const

/** Which of MirrorMaker's three connectors a config is, if any. */
export function mirrorKind(config: Config): (typeof KINDS)[number] | undefined {
  const name = connectorClass(config)
  return KINDS.find((kind) => namesClass(name, `org.apache.kafka.connect.mirror.Mirror${kind}Connector`))
}

/** The keys that give one side's clients an address. A key that names no side, such as `admin.…`, reaches both. */
export function addressKeys(config: Config, side: Side): string[] {
  const otherSide = side === 'source' ? /^(target|(producer|consumer|admin)\.override)\./ : /^source\./
  return Object.keys(config).filter(
    (key) => /bootstrap\.(servers|controllers)\s*$/i.test(key) && !otherSide.test(key) && config[key]!.trim() !== '',
  )
}
