import { parse } from './parse'
import type { Characters, Node } from './syntax'

/** A name or, if `open`, the start of names whose rest cannot be known. */
export interface Start {
  text: string
  open: boolean
}

export const ANYTHING: Start = { text: '', open: true }
export const MAX_NAME = 249
const EMPTY: Start = { text: '', open: false }
const MAX_STARTS = 64
const MAX_CHARACTERS = 3

const opened = (starts: Start[]): Start[] => starts.map(({ text }) => ({ text, open: true }))

function ofCharacters({ ranges, negated, ignoresCase }: Characters): Start[] {
  if (negated || ranges.length > MAX_CHARACTERS || ranges.some(([first, last]) => first !== last)) return [ANYTHING]
  const texts = ranges.map(([code]) => String.fromCharCode(code))
  return ignoresCase && /[a-z]/i.test(texts.join('')) ? [ANYTHING] : texts.map((text) => ({ text, open: false }))
}

function ofSequence(items: Node[]): Start[] {
  let starts = [EMPTY]
  for (const item of items) {
    if (starts.every(({ open }) => open)) break
    const next = ofNode(item)
    const tooMany = starts.length > 1 && starts.length * next.length > MAX_STARTS
    if (tooMany || starts.some(({ text }) => text.length > MAX_NAME)) return opened(starts)
    starts = starts.flatMap((start) =>
      start.open ? [start] : next.map(({ text, open }) => ({ text: start.text + text, open })),
    )
  }
  return starts
}

export function ofNode(node: Node): Start[] {
  switch (node.kind) {
    case 'characters':
      return ofCharacters(node)
    case 'anchor':
      return [EMPTY]
    case 'sequence':
      return ofSequence(node.items)
    case 'choice':
      return node.options.flatMap(ofNode)
    case 'capture':
      return ofNode(node.body)
    case 'repeat':
      if (node.max === 1) return [...ofNode(node.body), ...(node.min === 0 ? [EMPTY] : [])]
      return node.min === 0 ? [ANYTHING] : opened(ofNode(node.body))
  }
}

/** Every name that the pattern matches has one of these starts. A pattern that we cannot read may match anything. */
export function startsOf(pattern: string): Start[] {
  const syntax = parse(pattern)
  return typeof syntax === 'string' ? [ANYTHING] : ofNode(syntax.root).filter(({ text, open }) => open || text !== '')
}
