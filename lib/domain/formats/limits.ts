import { FormatError } from './notes'

export const MAX_FILE_BYTES = 16 * 1024 * 1024
export const MAX_CONNECTORS = 10_000
export const MAX_DEPTH = 32

export const tooLarge = (when = ''): FormatError =>
  new FormatError('too-large', { message: `A file has at most 16 MiB${when}. Split it.` })

export const tooMany = (): FormatError =>
  new FormatError('too-large', { message: 'An import has at most 10,000 connectors. Split it.' })

export const tooDeep = (line: number): FormatError =>
  new FormatError('too-large', { line, message: 'A file has at most 32 levels of nesting.' })
