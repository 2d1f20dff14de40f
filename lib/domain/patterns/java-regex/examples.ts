import { includes, type Node } from './syntax'

/** `repeated` tells `.*`, which stands for a word, from a lone dot, which most likely means a dot. */
function exampleOf(node: Node, repeated = false): string {
  switch (node.kind) {
    case 'characters':
      if (!node.negated) return String.fromCharCode(node.ranges[0]![0])
      return [...(repeated ? 'x0.-_' : '.x0-_')].find((character) => includes(node, character)) ?? ''
    case 'anchor':
      return ''
    case 'sequence':
      return node.items.map((item) => exampleOf(item)).join('')
    case 'choice':
      return exampleOf(node.options[0]!)
    case 'capture':
      return exampleOf(node.body)
    case 'repeat':
      return exampleOf(node.body, true).repeat(Math.max(node.min, 1))
  }
}

/** A name for each alternative that it is likely to match. Those that stand for many names come first. */
export function examplesOf(root: Node): string[] {
  const repeats = (node: Node): number =>
    Number(node.kind === 'sequence' && node.items.some(({ kind }) => kind === 'repeat'))
  const options = root.kind === 'choice' ? [...root.options] : [root]
  return options.sort((a, b) => repeats(b) - repeats(a)).map((option) => exampleOf(option))
}
