import { includes, type Node } from './syntax'

/** By its index, where a group began and, once it is closed, where it ended. */
export type Spans = Readonly<Record<number, readonly [start: number, end?: number]>>

/** One way in which a match can go. It has ended within the known text, or it waits at a node for what follows. */
export type MatchPath = { spans: Spans } & ({ end: number } | { waitsAt: Node })

type Next = (at: number, spans: Spans) => boolean

const MAX_STEPS = 3000
const isWord = (character = ''): boolean => /\w/.test(character)

/**
 * Backtracks as Java does over the known start of a name, and notes each attempt that depends on the unknown rest. With
 * `whole`, a match must take the whole name; without, the first to end is the last attempt. Undefined if it takes too long.
 */
export function attemptsOn(root: Node, text: string, whole: boolean): MatchPath[] | undefined {
  const attempts: MatchPath[] = []
  let steps = 0

  function walk(node: Node, at: number, spans: Spans, next: Next): boolean {
    if (++steps > MAX_STEPS) throw new RangeError('Too many steps.')
    const looksAhead = node.kind === 'characters' || (node.kind === 'anchor' && node.at !== 'start')
    if (looksAhead && at === text.length) {
      attempts.push({ spans, waitsAt: node })
      return false
    }
    switch (node.kind) {
      case 'characters':
        return includes(node, text[at]!) && next(at + 1, spans)
      case 'anchor': {
        const holds = { start: at === 0, end: false, boundary: isWord(text[at - 1]) !== isWord(text[at]) }
        return holds[node.at] && next(at, spans)
      }
      case 'choice':
        return node.options.some((option) => walk(option, at, spans, next))
      case 'capture':
        return walk(node.body, at, { ...spans, [node.index]: [at] }, (end, inner) =>
          next(end, { ...inner, [node.index]: [at, end] }),
        )
      case 'sequence': {
        const from = (index: number): Next =>
          index === node.items.length ? next : (here, held) => walk(node.items[index]!, here, held, from(index + 1))
        return from(0)(at, spans)
      }
      case 'repeat': {
        const after =
          (count: number): Next =>
          (here, held) => {
            const again = (): boolean => count < node.max && walk(node.body, here, held, after(count + 1))
            const leave = (): boolean => count >= node.min && next(here, held)
            return node.lazy ? leave() || again() : again() || leave()
          }
        return after(0)(at, spans)
      }
    }
  }

  try {
    walk(root, 0, {}, (end, spans) => {
      if (!whole || end === text.length) attempts.push({ spans, end })
      return !whole
    })
    return attempts
  } catch (error) {
    if (error instanceof RangeError) return undefined
    throw error
  }
}
