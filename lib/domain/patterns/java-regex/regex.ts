import { RE2JS } from 're2js'
import { parse } from './parse'
import { childrenOf, type Node, type Syntax } from './syntax'

/** A Java pattern that RE2 runs in its place, in linear time. The two agree on all text of printable ASCII. */
export interface Regex extends Syntax {
  compiled: RE2JS
  /** Whether the whole text matches. */
  matches: (text: string) => boolean
}

const MAX_SIZE = 30_000

/** About how many instructions RE2 makes of it, with each counted repetition written out. */
function sizeOf(node: Node): number {
  const copies = node.kind === 'repeat' ? (node.max === Infinity ? node.min + 1 : node.max) : 1
  return 1 + copies * childrenOf(node).reduce((sum, child) => sum + sizeOf(child), 0)
}

/** Undefined for a pattern that Java and RE2 are not sure to read alike. */
export function readRegex(pattern: string): Regex | undefined {
  const syntax = parse(pattern)
  if (typeof syntax === 'string' || sizeOf(syntax.root) > MAX_SIZE) return undefined
  try {
    const compiled = RE2JS.compile(pattern)
    return { ...syntax, compiled, matches: (text) => compiled.matches(text) }
  } catch {
    return undefined
  }
}

/** Whether Java is sure to refuse a pattern, as it does a shell's `*`. */
export const isInvalid = (pattern: string): boolean => parse(pattern) === 'invalid'
