import { createScanner } from 'jsonc-parser'
import { Problem, type FieldError } from '@/lib/base/problem'
import { figure, ownCopy } from '@/lib/base/text'
import { shareTurn } from '@/lib/base/time'
import { NO_CONFIG_VALUE } from '@/lib/domain/connector/json-config'

export const MAX_LIST_ITEMS = 20_000
const MAX_DEPTH = 32
const VALUES_A_TURN = 1000

/** jsonc-parser's `SyntaxKind`, which is a const enum and so cannot be imported. */
const TOKEN = {
  ...{ openBrace: 1, closeBrace: 2, openBracket: 3, closeBracket: 4, comma: 5, colon: 6 },
  ...{ null: 7, true: 8, false: 9, string: 10, number: 11, lineBreak: 14, space: 15, end: 17 },
}

export interface ParsedBody {
  value: unknown
  /** Values in a config that are no text, number or boolean. */
  errors: FieldError[]
}

/**
 * Like `JSON.parse`, but the numbers and booleans in any member named `config` become strings as written. It builds no
 * syntax tree, shares the turn, and calls `count` for each value before it takes memory. A SyntaxError gives the position,
 * and never quotes the text.
 */
export async function parseBody(text: string, count: () => void): Promise<ParsedBody> {
  const scanner = createScanner(text)
  const errors: FieldError[] = []
  let [token, values] = [0, 0]
  const fault = (what: string): SyntaxError => new SyntaxError(`${what} at character ${scanner.getTokenOffset() + 1}`)

  function advance(): void {
    do token = scanner.scan()
    while (token === TOKEN.space || token === TOKEN.lineBreak)
    if (scanner.getTokenError() !== 0) throw fault('InvalidSymbol')
  }
  function take(wanted: number): boolean {
    const found = token === wanted
    if (found) advance()
    return found
  }

  /** Undefined at anything else. */
  function scalar(asWritten: boolean): unknown {
    const [kind, written] = [token, scanner.getTokenValue()]
    const isWord = kind === TOKEN.number || kind === TOKEN.true || kind === TOKEN.false || kind === TOKEN.null
    if (!isWord && kind !== TOKEN.string) return undefined
    advance()
    // A part of a string would keep the whole body in memory for as long as it is stored.
    if (!isWord) return ownCopy(written)
    return asWritten && kind !== TOKEN.null ? ownCopy(written) : JSON.parse(written)
  }

  async function collection(depth: number, isConfig: boolean): Promise<unknown> {
    if (depth > MAX_DEPTH) throw new SyntaxError('it is nested too deeply')
    const isList = take(TOKEN.openBracket)
    if (!isList && !take(TOKEN.openBrace)) throw fault('ValueExpected')
    const close = isList ? TOKEN.closeBracket : TOKEN.closeBrace
    const members: [string, unknown][] = []
    for (let first = true; !take(close); first = false) {
      if (!first && !take(TOKEN.comma))
        throw fault(token === TOKEN.end ? (isList ? 'CloseBracketExpected' : 'CloseBraceExpected') : 'CommaExpected')
      if (members.length === MAX_LIST_ITEMS)
        throw new Problem(
          'too-large',
          `A list or an object has at most ${figure(MAX_LIST_ITEMS)} members, a batch 10,000 connectors, and a config 2,000 keys.`,
        )
      count()
      if (++values % VALUES_A_TURN === 0) await shareTurn()
      const key = isList ? '' : scanner.getTokenValue()
      if (!isList && !take(TOKEN.string)) throw fault('PropertyNameExpected')
      if (!isList && !take(TOKEN.colon)) throw fault('ColonExpected')
      const inConfig = isConfig && !isList
      let value = scalar(inConfig)
      if (value === undefined) value = await collection(depth + 1, key === 'config' && !inConfig)
      if (!inConfig || typeof value === 'string') members.push([key, value])
      else
        errors.push({
          key,
          message: NO_CONFIG_VALUE[value === null ? 'null' : Array.isArray(value) ? 'array' : 'object'],
        })
    }
    return isList ? members.map(([, value]) => value) : Object.fromEntries(members)
  }

  advance()
  if (token === TOKEN.end) throw new SyntaxError('it is empty')
  let value = scalar(false)
  if (value === undefined) value = await collection(0, false)
  if (token !== TOKEN.end) throw fault('EndOfFileExpected')
  return { value, errors }
}
