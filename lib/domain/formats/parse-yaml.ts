import { Composer, isAlias, isMap, isScalar, Lexer, Parser } from 'yaml'
import type { CST, ParsedNode, Scalar, YAMLError, YAMLMap } from 'yaml'
import { MAX_DEPTH, MAX_FILE_BYTES, tooDeep, tooLarge } from './limits'
import { locator, unreadable, type Locate } from './notes'
import { entriesOf, type TreeMember, type Tree } from './tree'

const TEMPLATE = 'This is a template placeholder. Render the template first, or put the value in quotes.'

/** Stops at deep nesting while it reads, before the composer recurses into it. */
function* tokens(text: string, locate: Locate): Generator<CST.Token> {
  const parser = new Parser()
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme)
    if (parser.stack.length > MAX_DEPTH + 2) throw tooDeep(locate(parser.offset).line)
  }
  yield* parser.end()
}

/** The parser's own message, but for those that quote the text. */
function cure({ code, message }: YAMLError, text: string): string {
  if (/^ *\{\{/m.test(text)) return 'Render the template first.'
  if (/(^|:)\u00a0/m.test(text)) return 'Replace its no-break spaces with plain ones.'
  if (code === 'BAD_DQ_ESCAPE') return 'In double quotes, write a backslash as \\\\, or use single quotes.'
  if (code === 'UNEXPECTED_TOKEN') return 'Check the indentation, and put values with special characters in quotes.'
  if (code === 'BLOCK_AS_IMPLICIT_KEY') return 'Check the indentation, and put a value that holds ": " in quotes.'
  return `${message}.`
}

const isPlain = (node: unknown, pattern: RegExp): boolean =>
  isScalar(node) && node.type === 'PLAIN' && !node.tag && pattern.test(String(node.value))

export function parseYaml(text: string): Tree[] {
  const locate = locator(text)
  const anchors = new Map<string, { tree: Tree; size: number; height: number }>()
  // An alias shares its anchor's tree, and is charged what a copy would take.
  let size = 0
  let deepest = 0

  function charge(amount: number, depth: number, line: number): void {
    if ((size += amount) > MAX_FILE_BYTES) throw tooLarge(' once its YAML aliases are expanded')
    if ((deepest = Math.max(deepest, depth)) > MAX_DEPTH) throw tooDeep(line)
  }

  function scalar(node: Scalar, line: number): Tree {
    if (node.tag?.endsWith(':null') || isPlain(node, /^(~|null|Null|NULL|)$/)) return { kind: 'null', line }
    return { kind: 'scalar', text: node.source ?? '', line }
  }

  function map(node: YAMLMap.Parsed, depth: number, line: number): Tree {
    const own: TreeMember[] = []
    const merged: Tree[] = []
    for (const pair of node.items) {
      const key = convert(pair.key, depth, line)
      const value = convert(pair.value, depth, key.line)
      if (key.kind !== 'scalar' && key.kind !== 'null') return { kind: 'unreadable', reason: TEMPLATE, line }
      const sources = value.kind === 'list' ? value.items : [value]
      if (isPlain(pair.key, /^<<$/) && sources.every(({ kind }) => kind === 'map'))
        for (const source of sources) merged.push(source)
      else own.push({ key: key.kind === 'scalar' ? key.text : String(pair.key?.toString()), line: key.line, value })
    }
    const taken = new Set(own.map(({ key }) => key))
    const inherited = merged.flatMap((source) => {
      const entries = entriesOf(source).filter(({ key }) => !taken.has(key))
      for (const { key } of entries) taken.add(key)
      return entries
    })
    return { kind: 'map', entries: [...inherited, ...own], line }
  }

  function convert(node: ParsedNode | null, depth: number, near: number): Tree {
    if (!node) return { kind: 'null', line: near }
    const { line } = locate(node.range[0])
    if (isAlias(node)) {
      const anchor = anchors.get(node.source)
      if (!anchor)
        throw unreadable({ line, message: 'This alias follows no anchor. Put a value that starts with * in quotes.' })
      charge(anchor.size, depth + anchor.height, line)
      anchor.tree.aliased = true
      return anchor.tree
    }
    const before = { size, deepest }
    deepest = 0
    charge(1 + (isScalar(node) ? (node.source?.length ?? 0) : 0), isScalar(node) ? depth : depth + 1, line)
    let tree: Tree
    if (isScalar(node)) tree = scalar(node, line)
    else if (isMap(node)) tree = map(node, depth + 1, line)
    else tree = { kind: 'list', items: node.items.map((item) => convert(item, depth + 1, line)), line }
    if (node.tag && !/^tag:yaml\.org,2002:(str|int|float|bool|null|map|seq)$/.test(node.tag))
      tree = { kind: 'unreadable', reason: 'YAML reads a leading ! as a tag. Put the value in quotes.', line }
    if (node.anchor) anchors.set(node.anchor, { tree, size: size - before.size, height: deepest - depth })
    deepest = Math.max(deepest, before.deepest)
    return tree
  }

  const roots: Tree[] = []
  for (const document of new Composer({ schema: 'failsafe', uniqueKeys: false }).compose(tokens(text, locate))) {
    const [error] = document.errors
    if (error) {
      throw unreadable({ ...locate(error.pos[0]), message: `This is not valid YAML. ${cure(error, text)}` })
    }
    anchors.clear()
    roots.push(convert(document.contents, 0, 1))
  }
  return roots.filter(({ kind }) => kind !== 'null')
}
