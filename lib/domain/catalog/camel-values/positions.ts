import facts from './positions.json' with { type: 'json' }

/**
 * Where Camel puts a key's value, which decides what happens to it on the way.
 *
 * - `path`, `url`, `sql`: in an endpoint's URI before the `?`, as a name, an address or a statement.
 * - `option`, `sql-option`: the whole value of an option after the `?`. RAW(…) around it protects it.
 * - `raw-option`: an option that Camel or the Kamelet wraps in RAW(…) already.
 * - `generic`: beside one of those, for an option of a generic class, which may run on Camel 3.
 * - `part-of-option`: in an option where RAW(…) has no effect.
 * - `text`, `simple`, `quoted`, `jdbc-url`: in a bean's property or a constant, in an expression of Camel's Simple
 *   language, between double quotes, or as the database's name in a JDBC URL.
 * - `header`: in a header of the HTTP sink's requests, by way of Kafka Connect's InsertHeader.
 * - `query`: the query string of those requests, by the same way.
 */
export type Position =
  | 'path'
  | 'url'
  | 'sql'
  | 'option'
  | 'sql-option'
  | 'raw-option'
  | 'part-of-option'
  | 'text'
  | 'simple'
  | 'quoted'
  | 'jdbc-url'
  | 'header'
  | 'query'
  | 'generic'

/** `npm run facts:camel` generates these facts. */
const OF_KAMELETS = new Map<string, Position[]>(
  Object.entries(facts.kamelets as Record<string, Record<string, Position[]>>).flatMap(([kamelet, properties]) =>
    Object.entries(properties).map(([name, positions]) => [`camel.kamelet.${kamelet}.${name}`, positions] as const),
  ),
)
const SECRET_OPTIONS = new Set(facts.secretOptions)

function ofEndpointOption(name: string): Position {
  // The HTTP component of Camel 3 parses its options once more, after it has taken RAW(…) off.
  if (name === 'authUsername' || name === 'authPassword') return 'part-of-option'
  if (name.startsWith('onConsume')) return 'sql-option'
  return SECRET_OPTIONS.has(name) ? 'raw-option' : 'option'
}

/** Empty for a key that Camel takes as it is, or that is not known. A Kamelet may use a property in several places. */
export function positionsOf(key: string): Position[] {
  if (/^transforms\.(authorization|contentType)\.value\.literal$/.test(key)) return ['header']
  if (key === 'transforms.queryString.value.literal') return ['query']
  if (!key.startsWith('camel.')) return []
  if (key.startsWith('camel.component.')) return ['text']
  const [, part, name = ''] = /^camel\.(?:source|sink)\.(path|endpoint)\.(.+)$/.exec(key) ?? []
  if (part === 'endpoint') return [ofEndpointOption(name), 'generic']
  if (part === 'path') return [name === 'query' ? 'sql' : /ur[il]$/i.test(name) ? 'url' : 'path']
  return OF_KAMELETS.get(key) ?? []
}

export const holdsSql = (key: string): boolean => positionsOf(key).some((position) => position.startsWith('sql'))
