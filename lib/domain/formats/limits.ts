import { FormatError } from './notes'

export const MAX_FILE_BYTES = 16 * 1024 * 1024
export const MAX_CONNECTORS = 10_000
export const MAX_DEPTH = 32
const MAX_VALUES = 1_000_000

export const tooLarge = (when = ''): FormatError =>
  new FormatError('too-large', { message: `A file has at most 16 MiB${when}. Split it.` })

export const tooMany = (): FormatError =>
  new FormatError('too-large', { message: 'An import has at most 10,000 connectors. Split it.' })

export const tooDeep = (line: number): FormatError =>
  new FormatError('too-large', { line, message: 'A file has at most 32 levels of nesting.' })

/** Call what it returns for each value of a file, before that takes memory. */
export function valueCounter(): () => void {
  let values = 0
  return () => {
    if (++values > MAX_VALUES)
      throw new FormatError('too-large', { message: 'A file has at most 1,000,000 values. Split it.' })
  }
}
