export type Range = [first: number, last: number]

/** One character out of a set. */
export interface Characters {
  kind: 'characters'
  ranges: Range[]
  negated: boolean
  ignoresCase: boolean
}

export type Node =
  | Characters
  | { kind: 'anchor'; at: 'start' | 'end' | 'boundary' }
  | { kind: 'sequence'; items: Node[] }
  | { kind: 'choice'; options: Node[] }
  | { kind: 'capture'; index: number; body: Node }
  | { kind: 'repeat'; body: Node; min: number; max: number; lazy: boolean }

export interface Syntax {
  root: Node
  /** The capturing groups, of which the first has the index 1. */
  groups: { name?: string }[]
}

export function childrenOf(node: Node): Node[] {
  if (node.kind === 'sequence') return node.items
  if (node.kind === 'choice') return node.options
  return 'body' in node ? [node.body] : []
}

export const nodesOf = (node: Node): Node[] => [node, ...childrenOf(node).flatMap(nodesOf)]

export function canBeEmpty(node: Node): boolean {
  if (node.kind === 'characters') return false
  if (node.kind === 'choice') return node.options.some(canBeEmpty)
  return (node.kind === 'repeat' && node.min === 0) || childrenOf(node).every(canBeEmpty)
}

export function includes({ ranges, negated, ignoresCase }: Characters, character: string): boolean {
  const forms = ignoresCase ? [character.toLowerCase(), character.toUpperCase()] : [character]
  const codes = forms.map((form) => form.charCodeAt(0))
  return negated !== ranges.some(([first, last]) => codes.some((code) => first <= code && code <= last))
}

export const LINE_BREAKS = ['\n', '\r', '\u0085', '\u2028', '\u2029']
