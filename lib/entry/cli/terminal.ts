/** All output of the commands that read a file or call the REST API goes through here, since much of it is other people's text. */
import { escapeUnsafe, printable } from '@/lib/base/text'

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
