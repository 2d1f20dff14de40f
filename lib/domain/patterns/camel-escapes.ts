/** The two ways in which a Camel connector's config protects a value from Camel's URI parser. */

/** What stands inside `RAW(…)` or `RAW{…}`, if that is the whole value. */
export function insideRaw(value: string): string | undefined {
  return /^RAW(\(.*\)|\{.*\})$/s.test(value) ? value.slice(4, -1) : undefined
}

/** Camel decodes a URI's path twice, so `%250A` stands for a line break. */
export const PATH_ESCAPES = /(?:%25[0-9a-f]{2})+/gi

/** Kafka Connect resolves a reference as it is written, before Camel decodes anything. */
const REFERENCE_OR_ESCAPES = new RegExp(String.raw`\$\{[^}]*|${PATH_ESCAPES.source}`, 'gi')

export function unescapePath(value: string): string {
  return value.replace(REFERENCE_OR_ESCAPES, (escapes) => {
    if (escapes.startsWith('$')) return escapes
    try {
      return decodeURIComponent(escapes.replace(/%25(..)/g, '%$1'))
    } catch {
      return escapes
    }
  })
}

/** For finding secrets, where it does no harm to take off what Camel would leave on. */
export const withoutEscapes = (value: string): string => insideRaw(value) ?? unescapePath(value)
