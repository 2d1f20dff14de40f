import { createScanner } from 'jsonc-parser'

/** JSON is laid out token by token and never parsed, so numbers keep every digit and text that was cut still reads. */

/** Deeper levels are not indented further, or a record of nothing but brackets would grow by its square. */
const MAX_INDENT = 24

const opens = (token: string | undefined): boolean => token === '{' || token === '['
const closes = (token: string | undefined): boolean => token === '}' || token === ']'

function tokensOf(json: string): string[] {
  const scanner = createScanner(json, false)
  const tokens: string[] = []
  while (scanner.getPosition() < json.length) {
    scanner.scan()
    const token = json.slice(scanner.getTokenOffset(), scanner.getPosition())
    if (/[^ \t\r\n]/.test(token)) tokens.push(token)
  }
  return tokens
}

export interface JsonPiece {
  kind: 'name' | 'string' | 'literal' | 'syntax'
  text: string
}

/** The tokens with line breaks and indentation between them. */
export function indent(json: string): JsonPiece[] {
  const tokens = tokensOf(json)
  let depth = 0
  const lineBreak = (): string => `\n${'  '.repeat(Math.max(0, Math.min(depth, MAX_INDENT)))}`
  return tokens.map((token, index): JsonPiece => {
    const [before, after] = [tokens[index - 1], tokens[index + 1]]
    depth += Number(opens(token)) - Number(closes(token))
    if (opens(token)) return { kind: 'syntax', text: closes(after) ? token : token + lineBreak() }
    if (closes(token)) return { kind: 'syntax', text: opens(before) ? token : lineBreak() + token }
    if (token === ',') return { kind: 'syntax', text: token + lineBreak() }
    if (token === ':') return { kind: 'syntax', text: ': ' }
    return { kind: token.startsWith('"') ? (after === ':' ? 'name' : 'string') : 'literal', text: token }
  })
}
