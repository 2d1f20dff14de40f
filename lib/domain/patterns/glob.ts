import { RE2JS } from 're2js'
import { byKey } from '@/lib/base/by-key'
import type { Config } from '@/lib/domain/connector/config'

/**
 * Compiles the one kind of glob that Patchbay has: `*` stands for any text, and nothing else is special. RE2 runs it in
 * linear time, where JavaScript's own expressions could take minutes on a pattern with many stars.
 */
export function glob(pattern: string): (text: string) => boolean {
  const parts = pattern.split('*')
  if (parts.length === 1) return (text) => text === pattern
  const regex = RE2JS.compile(parts.map((part) => RE2JS.quote(part)).join('.*'), RE2JS.DOTALL)
  // Most texts lack a part, which is far cheaper to see than to run RE2.
  return (text) => parts.every((part) => text.includes(part)) && regex.testExact(text)
}

const compiled = byKey(glob)

export const matchesGlob = (text: string, pattern: string): boolean => compiled(pattern)(text)

/** The keys of a config that any of the patterns matches, in any case. */
export const keysMatching = (config: Config, patterns: readonly string[]): string[] =>
  Object.keys(config).filter((key) => patterns.some((pattern) => matchesGlob(key.toLowerCase(), pattern.toLowerCase())))
