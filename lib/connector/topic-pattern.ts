import { RE2JS } from 're2js'

export const MAX_PATTERN = 20_000

/** Tests whole names against a Java pattern, in linear time. Undefined for one that RE2 cannot read. */
export function topicMatcher(pattern: string): ((topic: string) => boolean) | undefined {
  if (pattern.length > MAX_PATTERN || pattern.includes('${')) return undefined
  try {
    const compiled = RE2JS.compile(pattern)
    return (topic) => compiled.matches(topic)
  } catch {
    return undefined
  }
}
