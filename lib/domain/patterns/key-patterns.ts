import type { Config } from '@/lib/domain/connector/config'

/** `*` stands for any text. It scans, since a regular expression with several could take minutes on a long key. */
function matches(key: string, pattern: string): boolean {
  const [first = '', ...parts] = pattern.split('*')
  const last = parts.pop()
  if (last === undefined || !key.startsWith(first)) return key === pattern
  let from = first.length
  for (const part of parts) {
    const at = key.indexOf(part, from)
    if (at < 0) return false
    from = at + part.length
  }
  return key.slice(from).endsWith(last)
}

/** The keys of a config that any of the patterns matches, in any case. */
export const keysMatching = (config: Config, patterns: readonly string[]): string[] =>
  Object.keys(config).filter((key) => patterns.some((pattern) => matches(key.toLowerCase(), pattern.toLowerCase())))
