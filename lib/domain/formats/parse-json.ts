import { printParseErrorCode, visit } from 'jsonc-parser'
import { MAX_DEPTH, tooDeep, valueCounter } from './limits'
import { locator, unreadable } from './notes'
import type { Tree } from './tree'

const CURES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'Put keys and text in straight double quotes.',
  PropertyNameExpected: 'A key in double quotes is missing here.',
  ValueExpected: 'A value is missing here.',
  ColonExpected: 'A colon is missing before this.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing } is missing. Was the text cut short?',
  CloseBracketExpected: 'A closing ] is missing. Was the text cut short?',
  UnexpectedEndOfComment: 'This comment is never closed.',
  UnexpectedEndOfString: 'This string has no closing quote on its line. Write a line break as \\n.',
  InvalidEscapeCharacter: 'This string has an unknown escape. Write a backslash as \\\\.',
  InvalidUnicode: 'In this string, \\u needs four hex digits. Write a backslash as \\\\.',
  InvalidCharacter: 'This string holds a control character. Write a tab as \\t.',
}

/** Strings and comments are matched only to be passed over. */
const LENIENT =
  /"[^\n]*?(?:"(?<=[^\\](?:\\\\)*")|\n|(?![^]))|\/\/.*|\/\*[^]*?(?:\*\/|(?![^]))|(#.*|\u00a0)|(?<![\w.+-])(0\d+)/g

/** JSON with comments and trailing commas. Several values may follow one another, as `jq` prints them. */
export function parseJson(source: string, firstLine = 1): Tree[] {
  // The parser refuses `#` comments, a web page's no-break spaces and `007`. It gets stand-ins of the same length.
  const text = source.replace(LENIENT, (match, blank?: string, padded?: string) =>
    blank ? ' '.repeat(match.length) : padded ? '1'.repeat(match.length) : match,
  )
  const locate = locator(text, firstLine)
  const roots: Tree[] = []
  const open: Tree[] = []
  let property = { key: '', line: 0 }
  const countValue = valueCounter()
  let start = 0
  let next: number | undefined = 0
  const lineAt = (offset: number): number => locate(start + offset).line

  function add(value: Tree): void {
    countValue()
    const parent = open.at(-1)
    if (parent?.kind === 'map') parent.entries.push({ ...property, value })
    else if (parent?.kind === 'list') parent.items.push(value)
    else roots.push(value)
  }
  function begin(value: Tree): void {
    add(value)
    if (open.push(value) > MAX_DEPTH) throw tooDeep(value.line)
  }

  while (next !== undefined) {
    start = next
    next = undefined
    visit(
      text.slice(start),
      {
        onObjectBegin: (offset) => begin({ kind: 'map', entries: [], line: lineAt(offset) }),
        onArrayBegin: (offset) => begin({ kind: 'list', items: [], line: lineAt(offset) }),
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onObjectProperty: (key, offset) => void (property = { key, line: lineAt(offset) }),
        onLiteralValue(value: unknown, offset, length) {
          const written = typeof value === 'string' ? value : source.slice(start + offset, start + offset + length)
          const line = lineAt(offset)
          add(value === null ? { kind: 'null', line } : { kind: 'scalar', text: written, line })
        },
        onError(error, offset) {
          const code = printParseErrorCode(error)
          if (code === 'EndOfFileExpected' && /[{[]/.test(text.charAt(start + offset))) next = start + offset
          else {
            const cure = code === 'EndOfFileExpected' ? 'Remove what follows its end.' : CURES[code]
            const message = `This is not valid JSON. ${cure ?? 'Put this value in double quotes.'}`
            throw unreadable({ ...locate(start + offset), message })
          }
        },
      },
      { allowTrailingComma: true },
    )
  }
  return roots
}
