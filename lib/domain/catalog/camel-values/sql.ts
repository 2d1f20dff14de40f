/** Splits SQL as PostgreSQL does, as far as is needed to tell code from comments and quoted text. */

interface Token {
  kind: 'code' | 'line-comment' | 'block-comment' | 'string' | 'quoted'
  text: string
}

const OPENING = /--|\/\*|(?<![\w$])[eE]'|['"`]|(?<![\w$])\$(?:[A-Za-z_]\w{0,62})?\$/g

/** Where the token that opens at `from` ends. One that is never closed runs to the end. */
function endOf(sql: string, opening: string, from: number): number {
  if (opening.startsWith('$')) {
    const closing = sql.indexOf(opening, from)
    return closing < 0 ? sql.length : closing + opening.length
  }
  const quote = opening.at(-1)!
  const marks =
    opening === '--'
      ? /[\r\n]/g
      : opening === '/*'
        ? /\/\*|\*\//g
        : new RegExp(`${opening.length > 1 ? '\\\\.|' : ''}${quote}${quote}?`, 'gs')
  marks.lastIndex = from
  for (let depth = 1, mark = marks.exec(sql); mark; mark = marks.exec(sql)) {
    if (opening === '--') return mark.index
    if (mark[0] === '/*') depth++
    else if (mark[0] === '*/' ? --depth === 0 : mark[0] === quote) return marks.lastIndex
  }
  return sql.length
}

const KINDS: Record<string, Token['kind']> = { '--': 'line-comment', '/*': 'block-comment' }

export function tokensOf(sql: string): Token[] {
  const tokens: Token[] = []
  for (let from = 0; from < sql.length;) {
    OPENING.lastIndex = from
    const opening = OPENING.exec(sql)
    tokens.push({ kind: 'code', text: sql.slice(from, opening?.index) })
    if (!opening) break
    from = endOf(sql, opening[0], opening.index + opening[0].length)
    const kind = KINDS[opening[0]] ?? (opening[0].endsWith("'") ? 'string' : 'quoted')
    tokens.push({ kind, text: sql.slice(opening.index, from) })
  }
  return tokens
}

const BREAK = /[\r\n]/
const isComment = ({ kind }: Token): boolean => kind.endsWith('comment')
const joinLines = (text: string): string =>
  text
    .split(/[\r\n]+/)
    .map((line, index, lines) => (index < lines.length - 1 ? line.trimEnd() : line))
    .map((line, index) => (index > 0 ? line.trimStart() : line))
    .join(' ')

/** Other databases read a backslash as an escape, so with one it is not certain where a string ends. */
export function needsLineBreaks(sql: string): boolean {
  if (!BREAK.test(sql.trim())) return false
  const tokens = tokensOf(sql.trim())
  return (
    sql.includes('\\') ||
    // A break between two strings makes them one.
    sql.split(/[\r\n]/).some((line) => line.trimStart().startsWith("'")) ||
    tokens.some((token, index) =>
      token.kind === 'line-comment'
        ? index < tokens.length - 1
        : token.kind !== 'code' && !isComment(token) && BREAK.test(token.text),
    )
  )
}

/** Camel's SQL component turns every `#` into `?`. That is meant only for `:#name`, and for `#` alone as a value. */
export function hasStrayHash(sql: string): boolean {
  return tokensOf(sql).some((token) => {
    if (isComment(token)) return token.text.includes(':#')
    if (token.kind !== 'code') return token.text.includes('#')
    return /(?<!:)#(?:[>-]|\s{0,99}[\w'"(])|[\w)]\s{0,99}#/.test(
      token.text.replace(/(?<=[(,=<>]\s{0,99})#(?![>-])/g, '_'),
    )
  })
}

const octal = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`
const AT_RISK = /[#?\r\n\t]|%(?=[0-9a-f]{2})|\{(?=\{)|\}(?=\})|(?<=[)}])&/gi

/** PostgreSQL's `E'…'` can spell any character in digits. A string with a prefix of its own, such as `U&`, cannot be one. */
function asEscapeString(text: string, before: string): string {
  if (text.search(AT_RISK) < 0 || /[\w&]$/.test(before)) return text
  if (text.startsWith("'")) return `E${text.replaceAll('\\', '\\\\').replace(AT_RISK, octal)}`
  return text.replace(/\\.|[^\\]+/gs, (part) => (part.startsWith('\\') ? part : part.replace(AT_RISK, octal)))
}

/** The same statement in a spelling that Camel can carry, as far as there is one. */
export function respell(sql: string, { postgres, oneLine }: { postgres: boolean; oneLine: boolean }): string {
  if (!postgres && sql.includes('\\')) return sql
  const spelt = tokensOf(sql).map((token, index, tokens) => {
    const { kind, text } = token
    if (kind === 'string') return postgres ? asEscapeString(text, tokens[index - 1]!.text) : text
    if (kind === 'quoted' || !oneLine) return text
    if (kind === 'line-comment')
      return `/* ${text
        .slice(2)
        .trim()
        .replace(/(?<=\*)(?=\/)|(?<=\/)(?=\*)/g, ' ')} */`
    return joinLines(text).replaceAll('\t', ' ')
  })
  return spelt.join('').trim()
}
