import { connectorClass, splitList, type Config } from '@/lib/domain/connector/config'

/** What a Connect cluster says about its plugins. */

export interface Plugin {
  class: string
  /** `source`, `sink`, `converter`, `header_converter`, `transformation`, `predicate`, or whatever Connect adds. */
  type: string
  version: string | null
}

export interface KeyDefinition {
  name: string
  /** `STRING`, `PASSWORD`, `BOOLEAN`, `INT`, `SHORT`, `LONG`, `DOUBLE`, `LIST` or `CLASS`. */
  type: string
  /** Only means "has no default". */
  required: boolean
  defaultValue: string | null
  importance: string
  documentation: string
  group: string | null
  order: number
  displayName: string
  dependents: string[]
}

export const simpleName = (className: string): string => className.slice(className.lastIndexOf('.') + 1)

const ALIAS_SUFFIX: Record<string, string> = {
  source: 'Connector',
  sink: 'Connector',
  converter: 'Converter',
  header_converter: 'HeaderConverter',
  transformation: 'Transformation',
  predicate: 'Predicate',
}

/** Finds a plugin as Connect does: by its full name, or by an unambiguous short one such as `FileStreamSink`. */
export function resolvePlugin(plugins: readonly Plugin[], name: string): Plugin | undefined {
  const wanted = name.trim()
  const exact = plugins.find((plugin) => plugin.class === wanted)
  if (exact) return exact
  const matches = plugins.filter((plugin) => {
    const short = simpleName(plugin.class).replace(/.*\$/, '')
    return short === wanted || short === wanted + (ALIAS_SUFFIX[plugin.type] ?? '')
  })
  return new Set(matches.map((plugin) => plugin.class)).size === 1 ? matches[0] : undefined
}

/** The plugins that a config names, the connector first, each with the prefix of its own keys. */
export function pluginsNamedIn(config: Config): { key: string; prefix: string; className: string }[] {
  const nested = Object.entries(config).flatMap(([key, className]) => {
    const owner = /^((?:key|value|header)\.converter)$|^((?:transforms|predicates)\..+)\.type$/.exec(key)
    if (!owner) return []
    const [list = '', ...alias] = owner[2]?.split('.') ?? []
    // `transforms.cast.target.type` is a transform's own key, unless `cast.target` is an alias.
    if (alias.length > 1 && !splitList(config[list]).includes(alias.join('.'))) return []
    return [{ key, prefix: `${owner[1] ?? owner[2]}.`, className }]
  })
  return [{ key: 'connector.class', prefix: '', className: connectorClass(config) }, ...nested]
}

/** Connect also takes a class's simple name, with or without `Connector`. */
export function namesClass(name: string, className: string): boolean {
  return name === className || (!name.includes('.') && [name, `${name}Connector`].includes(simpleName(className)))
}
