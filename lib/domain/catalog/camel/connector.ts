import type { Direction } from '@/lib/domain/catalog/card'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'

/** A config of any of Camel's connector classes. */
export interface CamelConnector {
  config: Config
  direction: Direction
  /** Its Kamelet or component, in lower case and without dashes: `awss3` for `aws-s3-source` and for `aws2-s3`. */
  system: string
  kamelet: boolean
  /** The plugin's major version, where it is known. */
  major?: number
}

export function asCamel(config: Config, version = ''): CamelConnector | undefined {
  const [, word, kind] = /^Camel(\w*)(Source|Sink)(Connector)?$/.exec(simpleName(connectorClass(config))) ?? []
  if (word === undefined) return undefined
  const direction = kind === 'Sink' ? 'sink' : 'source'
  const name = word || config[`camel.${direction}.url`]?.split(':')[0] || config[`camel.${direction}.component`] || ''
  const system = name.trim().toLowerCase().replaceAll('-', '').replace(/^aws2/, 'aws')
  const kamelet = system.endsWith(direction)
  const major = /^\d/.test(version) ? parseInt(version) : undefined
  return { config, direction, system: kamelet ? system.slice(0, -direction.length) : system, kamelet, major }
}

/** The key and value of an option, whether it is set on the Kamelet, the endpoint or the component, or in a whole URL. */
export function optionOf({ config, direction }: CamelConnector, name: string): [string, string] | undefined {
  const url = `camel.${direction}.url`
  const inUrl = config[url] && new URLSearchParams(config[url].split('?')[1]).get(name)
  if (inUrl) return [url, inUrl]
  const key = Object.keys(config).find(
    (each) => each.startsWith('camel.') && each.endsWith(`.${name}`) && config[each]!.trim(),
  )
  return key === undefined ? undefined : [key, config[key]!.trim()]
}

export const isOn = (camel: CamelConnector, name: string): boolean => /^true$/i.test(optionOf(camel, name)?.[1] ?? '')
