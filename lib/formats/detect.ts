export type Syntax = 'json' | 'yaml' | 'flat-yaml' | 'curl' | 'properties'

const COMMENT_OR_BLANK = /^([#!]|\/\/|$)/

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
  if (some(/^connector\.class\s*=/)) return 'properties'
  if (some(/^(- +)?["']?apiVersion["']?:\s/)) return 'yaml'
  const flat = some(/^["']?connector\.class["']?(:|\s)/)
  if (some(/^(\$ +)?curl(\.exe)?\s+[^\s=:]/) || (!flat && some(/[\s|;&]curl\s/))) return 'curl'
  if (some(/^(- +)?["']?(configs?|spec)["']?:(\s+([{&*#].*))?$/)) return 'yaml'
  // `key: value` lines are valid in both. Quotes, lists and blocks are what YAML's authors write, and Java's do not.
  const yamlOnly = /^(- |["'][^"']+["']: |[\w.-]+: +(".*"$|'.*'$|\[.*\]$|[|>][+-]?$))/
  return flat && !some(/^[\w.-]+\s*=/) && some(yamlOnly) ? 'flat-yaml' : 'properties'
}
