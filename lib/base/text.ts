export const figure = (count: number): string => count.toLocaleString('en-US')

export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`

/** The first names of a list, and how many are left out. */
export function some(names: string[], shown = 20): string {
  const rest = names.length - shown
  return names.slice(0, shown).join(', ') + (rest > 0 ? ` and ${figure(rest)} more` : '')
}

/** Quotes text so that a POSIX shell reads it as one word. */
export const shellWord = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const

export function duration(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms >= size) ?? ['millisecond', 1]
  return counted(Math.floor(ms / size), unit)
}

/** In the largest unit that leaves nothing out, as in "25 hours". */
export function exactDuration(ms: number): string {
  const [unit, size] = UNITS.find(([, size]) => ms % size === 0) ?? ['millisecond', 1]
  return counted(ms / size, unit)
}

// Control characters, and those that break a line or reverse its direction.
const UNSAFE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu
const SHORT: Partial<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** One line that a terminal only shows, and never obeys. */
export const printable = (text: string): string => text.replace(UNSAFE, (found) => SHORT[found] ?? unicodeEscape(found))

/** For JSON and the export formats, which all read `\uXXXX` back as the character. */
export const escapeUnsafe = (text: string): string =>
  text.replace(UNSAFE, (found) => (found === '\n' ? found : unicodeEscape(found)))

/** Decodes a percent-encoded part of a path. One that cannot be decoded is taken as it is. */
export function decodeParam(param: string): string {
  try {
    return decodeURIComponent(param)
  } catch {
    return param
  }
}

/** V8 keeps a whole text in memory for as long as any slice of it is kept. This gives a slice its own characters. */
export const ownCopy = (text: string): string =>
  text.length < 13 ? text : (JSON.parse(JSON.stringify(text)) as string)

/** The start of a text that may be very long, as an error quotes it. */
export const shortened = (text: string, most: number): string => (text.length > most ? `${text.slice(0, most)}…` : text)

/** Sorts "2" before "10". `localeCompare` with options would make a collator for every comparison. */
export const naturalOrder = new Intl.Collator('en', { numeric: true }).compare
