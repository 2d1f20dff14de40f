/** What every parser produces: scalars keep their source text, and maps keep their duplicate keys. */
export type Tree = {
  line: number
  /** A YAML alias refers to it, so it is read elsewhere. */
  aliased?: true
} & (
  | { kind: 'scalar'; text: string }
  | { kind: 'null' }
  | { kind: 'list'; items: Tree[] }
  | { kind: 'map'; entries: TreeMember[] }
  /** Harmless unless a connector uses it. */
  | { kind: 'unreadable'; reason: string }
)

export interface TreeMember {
  key: string
  line: number
  value: Tree
}

export const entriesOf = (tree: Tree | undefined): TreeMember[] => (tree?.kind === 'map' ? tree.entries : [])

export const entryOf = (tree: Tree | undefined, key: string): TreeMember | undefined =>
  entriesOf(tree).findLast((entry) => entry.key === key)

export const member = (tree: Tree | undefined, key: string): Tree | undefined => entryOf(tree, key)?.value

export const textOf = (tree: Tree | undefined): string | undefined => (tree?.kind === 'scalar' ? tree.text : undefined)

const CLASS_KEY = /connector[._]class/i

/** The line of the first entry that mentions `connector.class`, at any depth and in any spelling. */
export function lineOfClass(entries: TreeMember[]): number | undefined {
  const within = (tree: Tree): boolean =>
    tree.kind === 'list'
      ? tree.items.some(within)
      : CLASS_KEY.test(textOf(tree) ?? '') || lineOfClass(entriesOf(tree)) !== undefined
  return entries.find(({ key, value }) => CLASS_KEY.test(key) || within(value))?.line
}
