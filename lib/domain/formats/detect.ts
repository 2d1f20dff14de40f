export type Syntax = 'json' | 'json-members' | 'yaml' | 'flat-yaml' | 'shell' | 'properties'

const COMMENT_OR_BLANK = /^([#!]|\/\/|$)/

/** A here-document ends with its word alone on a line. Inside a YAML block, that word would be indented. */
function hasHereDocument(text: string): boolean {
  const words = [...text.matchAll(/(?<!<)<<-? ?['"]?([A-Za-z_]\w*)/g)].map(([, word]) => word!)
  const lines = new Set(words.length > 0 ? text.split('\n') : [])
  return words.some((word) => lines.has(word))
}

/** Decides by content alone. */
export function detectSyntax(text: string): Syntax {
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => !COMMENT_OR_BLANK.test(line))
  const some = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line))
  const first = lines[0] ?? ''

  if (/^(\{(?!\{)|\[|\/\*)/.test(first)) return 'json'
  if (/^(---(\s|$)|%YAML|- )/.test(first)) return 'yaml'
  // Members copied without their braces.
  if (/^"[^"]+"\s*:.*,$/.test(first)) return 'json-members'
  if (/^\s*#! ?\/.*sh\b/.test(text) || hasHereDocument(text)) return 'shell'
  if (/^apiVersion: /m.test(text) && /^kind: /m.test(text)) return 'yaml'
  if (some(/^connector\.class\s*=/)) return 'properties'
  if (some(/^(- +)?["']?apiVersion["']?:\s/)) return 'yaml'
  const flat = some(/^["']?connector\.class["']?(:|\s)/)
  if (some(/^(\$ +|(\w+=)?"?\$\( *)?curl(\.exe)?\s+[^\s=:]/) || (!flat && some(/[\s|;&(`]curl\s/))) return 'shell'
  if (some(/^(- +)?["']?(configs?|spec)["']?:(\s+([{&*#].*))?$/)) return 'yaml'
  // `key: value` lines are valid in both. Quotes, lists and blocks are what YAML's authors write, and Java's do not.
  const yamlOnly = /^(---$|- |["'][^"']+["']: |[\w.-]+: +(".*"$|'.*'$|\[.*\]$|[|>][+-]?$))/
  const nested = /^[\w.-]+: *\n +[\w.-]+:\s/m.test(text)
  return flat && !some(/^[\w.-]+\s*=/) && (nested || some(yamlOnly)) ? 'flat-yaml' : 'properties'
}
