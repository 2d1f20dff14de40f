import { LRUCache } from 'lru-cache'
import { RE2JS } from 're2js'
import { parse } from './parse'
import { childrenOf, type Node, type Syntax } from './syntax'

/** A Java pattern that RE2 runs in its place, in linear time. The two agree on all text of printable ASCII. */
export interface Regex extends Syntax {
  /** How many steps each character of a name can take, about. */
  cost: number
  /** How many instructions have to be compiled, about. */
  size: number
  compiled: () => RE2JS
  /** Whether the whole text matches. */
  matches: (text: string) => boolean
}

const MAX_SIZE = 30_000
const MAX_COST = 2000
/** Each way through a pattern carries a copy of every group's place. */
const GROUPS_A_STEP = 8

const copiesOf = (node: Node): number =>
  node.kind === 'repeat' ? (node.max === Infinity ? node.min + 1 : node.max) : 1
const sumOver = (node: Node, measure: (child: Node) => number): number =>
  childrenOf(node).reduce((sum, child) => sum + measure(child), 0)

/** About how many instructions RE2 makes of it, with each counted repetition written out. */
const sizeOf = (node: Node): number => 1 + copiesOf(node) * sumOver(node, sizeOf)

/** How many of those a match can be at together: one in each option, and any in a repetition. */
const widthOf = (node: Node): number =>
  node.kind === 'repeat' ? sizeOf(node) : sumOver(node, widthOf) + (node.kind === 'choice' ? node.options.length : 0)

function read(pattern: string): Regex | undefined {
  const syntax = parse(pattern)
  if (typeof syntax === 'string') return undefined
  const size = sizeOf(syntax.root)
  if (size > MAX_SIZE) return undefined
  const cost = widthOf(syntax.root) * Math.max(1, syntax.groups.length / GROUPS_A_STEP)
  if (cost > MAX_COST || !fitsRe2(syntax.root)) return undefined
  let program: RE2JS | undefined
  const compiled = (): RE2JS => (program ??= RE2JS.compile(pattern))
  return { ...syntax, cost, size, compiled, matches: (text) => compiled().matches(text) }
}

/** RE2 refuses counts that multiply to more than 1,000 when nested. */
function fitsRe2(node: Node, room = 1000): boolean {
  const count = node.kind === 'repeat' ? Math.max(1, node.max === Infinity ? node.min : node.max) : 1
  return count <= room && childrenOf(node).every((child) => fitsRe2(child, Math.floor(room / count)))
}

const known = new LRUCache<string, { regex?: Regex }>({
  max: 2000,
  maxSize: 100_000,
  sizeCalculation: ({ regex }, pattern) => 1 + Math.ceil(pattern.length + (regex?.cost ?? 0)),
  memoMethod: (pattern) => ({ regex: read(pattern) }),
})

/** Undefined for a pattern that Java and RE2 are not sure to read alike, or that would take long to match. */
export const readRegex = (pattern: string): Regex | undefined => known.memo(pattern).regex

/** Whether Java is sure to refuse a pattern, as it does a shell's `*`. */
export const isInvalid = (pattern: string): boolean => parse(pattern) === 'invalid'
