import {
  isAlias,
  isMap,
  isScalar,
  isSeq,
  type CST,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml'
import { MAX_DEPTH, MAX_FILE_BYTES, tooDeep, tooLarge, valueCounter } from './limits'
import { unreadable, type Locate } from './notes'
import { entriesOf, type Tree, type TreeMember } from './tree'

const TEMPLATE = 'This is a template placeholder. Render the template first, or put the value in quotes.'

export type Collection = YAMLMap.Parsed | YAMLSeq.Parsed

/** What a copy of a tree would take, and its deepest level. */
interface Extent {
  size: number
  deepest: number
}

/** The items of a list or a map, as far as they are converted. */
interface Items {
  values: Tree[]
  own: TreeMember[]
  merged: Tree[]
  isTemplate?: true
}

const noItems = (): Items => ({ values: [], own: [], merged: [] })

const isPlain = (node: unknown, pattern: RegExp): boolean =>
  isScalar(node) && node.type === 'PLAIN' && !node.tag && pattern.test(String(node.value))

function scalar(node: Scalar, line: number): Tree {
  if (node.tag?.endsWith(':null') || isPlain(node, /^(~|null|Null|NULL|)$/)) return { kind: 'null', line }
  return { kind: 'scalar', text: node.source ?? '', line }
}

function map({ own, merged, isTemplate }: Items, line: number): Tree {
  if (isTemplate) return { kind: 'unreadable', reason: TEMPLATE, line }
  const taken = new Set(merged.length > 0 ? own.map(({ key }) => key) : [])
  const inherited = merged.flatMap((source) => {
    const entries = entriesOf(source).filter(({ key }) => !taken.has(key))
    for (const { key } of entries) taken.add(key)
    return entries
  })
  return { kind: 'map', entries: [...inherited, ...own], line }
}

/** The limits that hold for all of a file's documents together. */
export function fileBudget(): (size: number, isValue: boolean) => void {
  const countValue = valueCounter()
  let total = 0
  return (size, isValue) => {
    if ((total += size) > MAX_FILE_BYTES) throw tooLarge(' once its YAML aliases are expanded')
    if (isValue) countValue()
  }
}

/** Turns one document's nodes into trees. An alias shares its anchor's tree, and is charged what a copy would take. */
export class YamlConverter {
  private readonly anchors = new Map<string, { tree: Tree; size: number; height: number }>()
  private readonly early = new Map<CST.Token | undefined, Items & Extent & { line: number }>()
  private extent: Extent = { size: 0, deepest: 0 }

  constructor(
    private readonly locate: Locate,
    private readonly spend: ReturnType<typeof fileBudget>,
  ) {}

  /** Converts the first items of a collection that is still being parsed. `token` is the collection's. */
  convertEarly(token: CST.Token, part: Collection, depth: number): void {
    const items = this.early.get(token) ?? { ...noItems(), size: 0, deepest: 0, line: this.locate(token.offset).line }
    this.early.set(token, items)
    this.extent = items
    this.addItems(items, part, depth, items.line)
  }

  convertRoot(node: ParsedNode | null): Tree {
    this.extent = { size: 0, deepest: 0 }
    return this.convert(node, 0, 1)
  }

  private grow(size: number, depth: number, line: number): void {
    this.extent.size += size
    if ((this.extent.deepest = Math.max(this.extent.deepest, depth)) > MAX_DEPTH) throw tooDeep(line)
  }

  private addItems(items: Items, node: Collection, depth: number, line: number): void {
    if (isSeq(node)) return node.items.forEach((item) => items.values.push(this.convert(item, depth, line)))
    for (const pair of node.items) {
      const key = this.convert(pair.key, depth, line, false)
      const value = this.convert(pair.value, depth, key.line)
      const sources = value.kind === 'list' ? value.items : [value]
      if (key.kind !== 'scalar' && key.kind !== 'null') items.isTemplate = true
      else if (isPlain(pair.key, /^<<$/) && sources.every(({ kind }) => kind === 'map'))
        for (const source of sources) items.merged.push(source)
      else
        items.own.push({ key: key.kind === 'scalar' ? key.text : String(pair.key?.toString()), line: key.line, value })
    }
  }

  private collection(node: Collection, depth: number, line: number): Tree {
    const early = this.early.get(node.srcToken)
    this.early.delete(node.srcToken)
    if (early) this.grow(early.size, early.deepest, line)
    const items = early ?? noItems()
    this.addItems(items, node, depth, line)
    return isMap(node) ? map(items, line) : { kind: 'list', items: items.values, line }
  }

  private convert(node: ParsedNode | null, depth: number, near: number, isValue = true): Tree {
    if (!node) {
      this.spend(0, isValue)
      return { kind: 'null', line: near }
    }
    const { line } = this.early.get(node.srcToken) ?? this.locate(node.range[0])
    if (isAlias(node)) {
      const anchor = this.anchors.get(node.source)
      if (!anchor)
        throw unreadable({ line, message: 'This alias follows no anchor. Put a value that starts with * in quotes.' })
      this.spend(anchor.size, isValue)
      this.grow(anchor.size, depth + anchor.height, line)
      anchor.tree.aliased = true
      return anchor.tree
    }
    const [outer, own] = [this.extent, { size: 0, deepest: 0 }]
    const size = 1 + (isScalar(node) ? (node.source?.length ?? 0) : 0)
    this.spend(size, isValue)
    this.extent = own
    this.grow(size, isScalar(node) ? depth : depth + 1, line)
    let tree = isScalar(node) ? scalar(node, line) : this.collection(node, depth + 1, line)
    if (node.tag && !/^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/.test(node.tag))
      tree = { kind: 'unreadable', reason: 'YAML reads a leading ! as a tag. Put the value in quotes.', line }
    if (node.anchor) this.anchors.set(node.anchor, { tree, size: own.size, height: own.deepest - depth })
    this.extent = outer
    this.grow(own.size, own.deepest, line)
    return tree
  }
}
