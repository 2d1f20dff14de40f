import { attemptsOn, type MatchPath } from './partial-match'
import type { Regex } from './regex'
import { ANYTHING, ofNode, type Start } from './starts'
import { includes, LINE_BREAKS, nodesOf, type Node } from './syntax'

/** What a router makes of a name: where the pattern matches all of it, Java replaces the first match. */
export interface Replaced {
  /** What the name can become. */
  results: Start[]
  /** Whether it can stay as it is. `bare`: only the start itself can, with nothing after it. */
  stays: boolean | 'bare'
}

const MAX_NARROWED = 4

/** The groups that Java may leave holding text from a turn of a loop that it has given up. */
const loopedGroups = ({ root }: Regex): number[] =>
  nodesOf(root)
    .flatMap((node) => (node.kind === 'repeat' && node.max > 1 ? nodesOf(node.body) : []))
    .flatMap((node) => (node.kind === 'capture' ? [node.index] : []))

/** Java's replacement syntax, as text and the indexes of groups. Null stands for a rest that cannot be known. */
function partsOf(replacement: string, regex: Regex | undefined): (string | number | null)[] {
  const [groups, looped] = regex ? [regex.groups, loopedGroups(regex)] : [[], []]
  const group = (index: number): number | null => (index > groups.length || looped.includes(index) ? null : index)
  return [...replacement.matchAll(/\\(.)|([^\\$]+)|\$(\d+)|\$\{(\w+)\}|./gs)].flatMap(
    ([, escaped, text, digits, name]) => {
      if (name) return group(groups.findIndex((each) => each.name === name) + 1 || Infinity)
      if (!digits) return escaped ?? text ?? null
      // Java takes a further digit only while a group of that number exists.
      let length = 1
      while (length < digits.length && Number(digits.slice(0, length + 1)) <= groups.length) length++
      return [group(Number(digits.slice(0, length))), digits.slice(length)]
    },
  )
}

/** Whether Java throws on this replacement, for want of a group. */
export function namesMissingGroup({ groups }: Regex, replacement: string): boolean {
  return [...replacement.matchAll(/\\.|\$(\d)|\$\{(\w+)\}/gs)].some(([, digit, name]) =>
    name ? !groups.some((group) => group.name === name) : Number(digit) > groups.length,
  )
}

function expand(parts: ReturnType<typeof partsOf>, group: (index: number) => Start, rest: Start): Start {
  let text = ''
  for (const part of parts) {
    const next = part === null ? ANYTHING : typeof part === 'number' ? group(part) : { text: part, open: false }
    text += next.text
    if (next.open || text.length > 1000) return { text, open: true }
  }
  return { text: text + rest.text, open: rest.open }
}

function resultOf(attempt: MatchPath, known: string, parts: ReturnType<typeof partsOf>): Start {
  const end = 'end' in attempt ? attempt.end : undefined
  const group = (index: number): Start => {
    const span = index === 0 ? [0, end] : attempt.spans[index]
    return span
      ? { text: known.slice(span[0], span[1]), open: span[1] === undefined }
      : { text: '', open: end === undefined }
  }
  return expand(parts, group, { text: known.slice(end ?? known.length), open: true })
}

/** The dot of a `.*` or `.+` that ends the pattern. */
function finalWildcard(node: Node | undefined): Node | undefined {
  if (node?.kind === 'capture') return finalWildcard(node.body)
  if (node?.kind === 'sequence')
    return finalWildcard(node.items.findLast((item) => item.kind !== 'anchor' || item.at !== 'end'))
  if (node?.kind !== 'repeat' || node.min > 1 || node.max < Infinity || node.body.kind !== 'characters')
    return undefined
  const { negated, ranges } = node.body
  const isBreak = ([first, last]: number[]): boolean =>
    first === last && LINE_BREAKS.includes(String.fromCharCode(first!))
  return negated && ranges.every(isBreak) ? node.body : undefined
}

function replaceInStart(regex: Regex, known: string, parts: ReturnType<typeof partsOf>): Replaced | undefined {
  const whole = attemptsOn(regex.root, known, true)
  if (!whole) return undefined
  if (whole.length === 0) return { results: [], stays: true }
  // A name that matches starts as the pattern does, which may say more than was known.
  const own = ofNode(regex.root).map(({ text }) => text)
  const starts =
    own.length <= MAX_NARROWED && own.every((text) => text.startsWith(known) && isPrintable(text)) ? own : [known]
  const results: Start[] = []
  for (const start of starts) {
    const attempts = attemptsOn(regex.root, start, false)
    if (!attempts) return undefined
    results.push(...attempts.map((attempt) => resultOf(attempt, start, parts)))
  }
  const wildcard = finalWildcard(regex.root)
  const takesAll = whole.some((attempt) => 'waitsAt' in attempt && attempt.waitsAt === wildcard)
  return { results: widest(results), stays: takesAll ? !regex.matches(known) && 'bare' : true }
}

/** Without the open starts that another one covers. */
function widest(starts: Start[]): Start[] {
  const kept: Start[] = []
  for (const start of starts.sort((a, b) => (a.text < b.text ? -1 : 1)))
    if (kept.length === 0 || !start.text.startsWith(kept.at(-1)!.text)) kept.push(start)
  return kept
}

const isPrintable = (text: string): boolean => /^[ -~]*$/.test(text)

/**
 * Follows a name through Kafka's RegexRouter. It errs towards more results than can come about, with one exception: the
 * unknown rest of a name is taken to have no line break, which `.*` would not match.
 */
export function replace(name: Start, regex: Regex | undefined, replacement: string): Replaced {
  const parts = partsOf(replacement, regex)
  if (regex && !name.open && isPrintable(name.text)) {
    const matcher = regex.compiled().matcher(name.text)
    if (!regex.matches(name.text) || !matcher.lookingAt()) return { results: [], stays: true }
    const group = (index: number): Start => ({ text: matcher.group(index) ?? '', open: false })
    return { results: [expand(parts, group, { text: name.text.slice(matcher.end()), open: false })], stays: false }
  }
  const replaced = regex && isPrintable(name.text) ? replaceInStart(regex, name.text, parts) : undefined
  // Whatever the pattern means, its first match begins at the name's first character.
  return replaced ?? { results: [expand(parts, () => ANYTHING, ANYTHING)], stays: true }
}

export const mayMatchLineBreak = (regex: Regex | undefined): boolean =>
  !regex ||
  nodesOf(regex.root).some((node) => node.kind === 'characters' && LINE_BREAKS.some((each) => includes(node, each)))
