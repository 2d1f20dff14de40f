import { Problem, type FieldError } from '@/lib/base/problem'
import { figure, ownCopy } from '@/lib/base/text'
import { shareTurn } from '@/lib/base/time'
import { NO_CONFIG_VALUE } from '@/lib/domain/connector/json-config'

const MAX_LIST_ITEMS = 20_000
const MAX_DEPTH = 32
const VALUES_A_TURN = 1000

/** Spaces, and then a sign, a string's opening quote, a word, a number or the end. */
const TOKEN = /([ \t\r\n]*)([{}[\],:"]|true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|$)?/y
const IS_WORD = /^[tfn\d-]/

export interface ParsedBody {
  value: unknown
  /** Values in a config that are no text, number or boolean. */
  errors: FieldError[]
}

/**
 * Like `JSON.parse`, but the numbers and booleans in any member named `config` become strings as written. It builds no
 * syntax tree, shares the turn, and calls `count` for each value before it takes memory. A SyntaxError gives the position,
 * and never quotes the text. jsonc-parser's scanner would take 32 bytes for each space and each escape.
 */
export async function parseBody(text: string, count: () => void): Promise<ParsedBody> {
  const errors: FieldError[] = []
  let [token, start, end, values] = ['', 0, 0, 0]
  const fault = (what: string): SyntaxError => new SyntaxError(`${what} at character ${start + 1}`)

  function advance(): void {
    TOKEN.lastIndex = end
    const [, spaces, found] = TOKEN.exec(text)!
    start = end + spaces!.length
    if (found === undefined && start < text.length) throw fault('InvalidSymbol')
    token = found ?? ''
    end = start + token.length
  }
  function take(wanted: string): boolean {
    const found = token === wanted
    if (found) advance()
    return found
  }

  function string(): string {
    while (end < text.length && text[end] !== '"') end += text[end] === '\\' ? 2 : 1
    let value: string
    try {
      value = JSON.parse(text.slice(start, ++end)) as string
    } catch {
      throw fault('InvalidSymbol')
    }
    advance()
    return value
  }

  /** Undefined at anything else. */
  function scalar(asWritten: boolean): unknown {
    const written = token
    if (written === '"') return string()
    if (!IS_WORD.test(written)) return undefined
    advance()
    // A part of a string would keep the whole body in memory for as long as it is stored.
    return asWritten && written !== 'null' ? ownCopy(written) : JSON.parse(written)
  }

  async function collection(depth: number, isConfig: boolean): Promise<unknown> {
    if (depth > MAX_DEPTH) throw new SyntaxError(`it is nested too deeply, past ${MAX_DEPTH} levels`)
    const isList = take('[')
    if (!isList && !take('{')) throw fault('ValueExpected')
    const members: [string, unknown][] = []
    for (let first = true; !take(isList ? ']' : '}'); first = false) {
      if (!first && !take(','))
        throw fault(token === '' ? (isList ? 'CloseBracketExpected' : 'CloseBraceExpected') : 'CommaExpected')
      if (members.length === MAX_LIST_ITEMS)
        throw new Problem(
          'too-large',
          `A list or an object has at most ${figure(MAX_LIST_ITEMS)} members, a batch 10,000 connectors, and a config 2,000 keys.`,
        )
      count()
      if (++values % VALUES_A_TURN === 0) await shareTurn()
      if (!isList && token !== '"') throw fault('PropertyNameExpected')
      const key = isList ? '' : string()
      if (!isList && !take(':')) throw fault('ColonExpected')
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
  if (start === text.length) throw new SyntaxError('it is empty')
  let value = scalar(false)
  if (value === undefined) value = await collection(0, false)
  if (start < text.length) throw fault('EndOfFileExpected')
  return { value, errors }
}
