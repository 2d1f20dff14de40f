/** A topic's name or, if `open`, the start of names whose rest cannot be known. */
export interface Start {
  text: string
  open: boolean
}

export const MAX_PATTERN = 4096
const ANYTHING: Start = { text: '', open: true }
/** Quoting, flags and odd or nested classes change what brackets and bars mean. */
const UNREADABLE = /\\[Qc]|\(\?[a-zA-Z-]|\[\^?\]|\[[^\]]*\[/
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\(\?:|./gs

/** The index of each token that stands outside all parentheses. */
function outside(tokens: string[]): number[] {
  let depth = 0
  return tokens.flatMap((token, index) => {
    if (token.startsWith('(')) depth++
    if (token === ')') depth--
    return depth === 0 ? [index] : []
  })
}

const optional = (next: string | undefined): boolean => next === '?' || next === '*' || next === '{'

function ofSequence(tokens: string[]): Start[] {
  let text = ''
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + 1]
    if ((token === '^' && index === 0) || (token === '$' && next === undefined)) continue
    if (token.startsWith('(')) {
      const rest = tokens.slice(index)
      const end = outside(rest)[0]
      if (end === undefined || next === '?' || optional(rest[end + 1])) return [{ text, open: true }]
      const more = end + 1 < rest.length
      return ofChoices(rest.slice(1, end)).map((inner) => ({ text: text + inner.text, open: inner.open || more }))
    }
    // People write `payments.orders` and mean a dot, so one that is followed by a letter or digit is taken as such.
    const literal = /^([\w-]|\\[._-]|\[[._-]\])$/.test(token) || (token === '.' && /^\w$/.test(next ?? ''))
    if (!literal || optional(next)) return [{ text, open: true }]
    text += token.length === 1 ? token : token[1]
  }
  return [{ text, open: false }]
}

function ofChoices(tokens: string[]): Start[] {
  const bars = outside(tokens).filter((index) => tokens[index] === '|')
  return [-1, ...bars].flatMap((from, at) => ofSequence(tokens.slice(from + 1, bars[at])))
}

/** How the names that a Java pattern matches can start. Where it cannot tell, they can start with anything. */
export function startsOf(pattern: string): Start[] {
  if (pattern.length > MAX_PATTERN || UNREADABLE.test(pattern) || pattern.split('(').length > 50) return [ANYTHING]
  return ofChoices(pattern.match(TOKEN) ?? [])
}
