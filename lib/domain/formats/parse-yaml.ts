import { Composer, Lexer, Parser, type CST, type Document, type ParsedNode, type YAMLError } from 'yaml'
import { MAX_DEPTH, tooDeep } from './limits'
import { FormatError, locator, unreadable } from './notes'
import type { Tree } from './tree'
import { fileBudget, YamlConverter, type Collection } from './yaml-tree'

/**
 * The library's syntax tree takes some 50 times the text's size. So every so many lexemes, the items that are complete
 * are taken out of it and converted.
 */
const CONVERT_EVERY = 20_000
const MAX_HELD_LEXEMES = 500_000

/** The parser's own message, but for those that quote the text. */
function cure({ code, message }: YAMLError, text: string): string {
  if (/^ *\{\{/m.test(text)) return 'Render the template first.'
  if (/(^|:)\u00a0/m.test(text)) return 'Replace its no-break spaces with plain ones.'
  if (code === 'BAD_DQ_ESCAPE') return 'In double quotes, write a backslash as \\\\, or use single quotes.'
  if (code === 'UNEXPECTED_TOKEN') return 'Check the indentation, and put values with special characters in quotes.'
  if (code === 'BLOCK_AS_IMPLICIT_KEY') return 'Check the indentation, and put a value that holds ": " in quotes.'
  return `${message}.`
}

const compose = (tokens: Iterable<CST.Token>): Iterable<Document.Parsed> =>
  new Composer({ schema: 'failsafe', uniqueKeys: false, keepSourceTokens: true }).compose(tokens)

export function parseYaml(text: string, convertEvery = CONVERT_EVERY): Tree[] {
  const [locate, budget] = [locator(text), fileBudget()]
  // The composer holds a document back until the next has been parsed, so the last two are under way.
  const converters = [new YamlConverter(locate, budget)]

  function contentsOf({ errors: [error], contents }: Document.Parsed): ParsedNode | null {
    if (error) throw unreadable({ ...locate(error.pos[0]), message: `This is not valid YAML. ${cure(error, text)}` })
    return contents
  }

  /** Outer collections come first, as their anchors do. Returns whether there was anything to take. */
  function convertComplete({ stack, offset }: Parser): boolean {
    let taken = false
    for (const [depth, token] of stack.entries()) {
      if (token.type !== 'block-map' && token.type !== 'block-seq') continue
      const items = token.items.splice(0, token.items.length - 1)
      if (items.length === 0) continue
      const value = { ...token, items } as CST.Token
      const [part] = compose([{ type: 'document', offset: token.offset, start: [], value }])
      converters.at(-1)!.convertEarly(token, contentsOf(part!) as Collection, depth)
      // The composer measures a key's length from here.
      const { start, key } = token.items[0]!
      token.offset = (start[0] ?? key)?.offset ?? offset
      taken = true
    }
    return taken
  }

  /** Stops at deep nesting while it reads, before the composer recurses into it. */
  function* tokens(): Generator<CST.Token> {
    const parser = new Parser()
    let held = 0
    for (const lexeme of new Lexer().lex(text)) {
      for (const token of parser.next(lexeme)) {
        if (token.type === 'document') {
          converters.push(new YamlConverter(locate, budget))
          held = 0
        }
        yield token
      }
      if (parser.stack.length > MAX_DEPTH + 2) throw tooDeep(locate(parser.offset).line)
      if (++held % convertEvery === 0 && convertComplete(parser)) held = 0
      if (held > MAX_HELD_LEXEMES)
        throw new FormatError('too-large', {
          line: locate(parser.offset).line,
          message:
            'YAML has at most 500,000 words and signs in a row of comments, or within brackets. Write it as JSON.',
        })
    }
    yield* parser.end()
  }

  const roots: Tree[] = []
  for (const document of compose(tokens())) {
    const contents = contentsOf(document)
    roots.push(converters.shift()!.convertRoot(contents))
  }
  return roots.filter(({ kind }) => kind !== 'null')
}
