/**
 * Finds values in JSON as they were written. `JSON.parse` would round large numbers, and loses `1.0` and escapes.
 * The text must be valid JSON: nothing here checks it.
 */

const QUOTE = 0x22
const BACKSLASH = 0x5c
const SPACE = 0x20
const COMMA = 0x2c
const opens = (code: number): boolean => code === 0x7b || code === 0x5b
const closes = (code: number): boolean => code === 0x7d || code === 0x5d

function afterSpace(text: string, at: number): number {
  while (text.charCodeAt(at) <= SPACE) at++
  return at
}

function afterString(text: string, at: number): number {
  for (at++; text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++
  return at + 1
}

/** For a member's value, which a space, a comma or a brace always follows. */
function afterValue(text: string, at: number): number {
  for (let depth = 0; ;) {
    const code = text.charCodeAt(at)
    if (depth === 0 && (code <= SPACE || code === COMMA || closes(code))) return at
    if (opens(code)) depth++
    else if (closes(code)) depth--
    at = code === QUOTE ? afterString(text, at) : at + 1
  }
}

/** The source of an object's member. Of several with one name it is the last, as for `JSON.parse`. */
export function memberSource(text: string, name: string): string | undefined {
  let at = afterSpace(text, 0)
  if (text[at] !== '{') return undefined
  let found: string | undefined
  for (at = afterSpace(text, at + 1); text.charCodeAt(at) === QUOTE;) {
    const nameEnd = afterString(text, at)
    const written = text.slice(at + 1, nameEnd - 1)
    const start = afterSpace(text, afterSpace(text, nameEnd) + 1)
    const end = afterValue(text, start)
    if ((written.includes('\\') ? JSON.parse(`"${written}"`) : written) === name) found = text.slice(start, end)
    at = afterSpace(text, afterSpace(text, end) + 1)
  }
  return found
}

export const sourceAt = (text: string, path: string[]): string | undefined =>
  path.reduce<string | undefined>((inner, name) => inner && memberSource(inner, name), text)
