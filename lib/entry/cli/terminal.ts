/** All output of the commands that call the REST API goes through here, since much of it is other people's text. */

// Control characters, and those that break a line or reverse its direction.
const UNSAFE = /[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu
const SHORT: Partial<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

const unicodeEscape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** One line that a terminal only shows, and never obeys. */
export const printable = (text: string): string => text.replace(UNSAFE, (found) => SHORT[found] ?? unicodeEscape(found))

/** For JSON and the export formats, which all read `\uXXXX` back as the character. */
export const escapeUnsafe = (text: string): string =>
  text.replace(UNSAFE, (found) => (found === '\n' ? found : unicodeEscape(found)))

const joined = (lines: string | string[]): string =>
  [lines]
    .flat()
    .map((line) => `${printable(line)}\n`)
    .join('')

let progressShown = false
let logged = { text: '', at: Date.now() }

export function clearProgress(): void {
  if (progressShown) process.stderr.write('\r\x1b[K')
  progressShown = false
}

export function write(content: string | Uint8Array): void {
  clearProgress()
  process.stdout.write(content)
}

/** Lines of the result, on standard output. */
export const print = (lines: string | string[]): void => write(joined(lines))

export const printJson = (value: unknown): void => write(`${escapeUnsafe(JSON.stringify(value, null, 2))}\n`)

/** Lines about the work, on standard error. */
export function note(lines: string | string[]): void {
  clearProgress()
  process.stderr.write(joined(lines))
}

/** On a terminal one line that is overwritten; in a log, a line every two seconds at most, and seldom the same. */
export function progress(text: string): void {
  if (process.stderr.isTTY) {
    process.stderr.write(`\r\x1b[K${printable(text).slice(0, (process.stderr.columns || 80) - 1)}`)
    progressShown = true
  } else if (Date.now() - logged.at >= (text === logged.text ? 20_000 : 2000)) {
    logged = { text, at: Date.now() }
    note(text)
  }
}
