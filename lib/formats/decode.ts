import { unreadable } from './notes'

/** Every format here starts with an ASCII character, so UTF-16 shows in the first two bytes even without its mark. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le'
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be'
  return 'utf-8'
}

export function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes)
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    if (encoding !== 'utf-8' || bytes[0] === 0xef)
      throw unreadable({ message: `This is not valid ${encoding.toUpperCase()} text. Save it again as UTF-8.` })
    // Without `stream`, some versions of Node read Windows-1252 as Latin-1, and lose € and curly quotes.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true })
  }
}

/** A Markdown code fence around the text, or the headers that `curl -i` prints above it. */
const WRAPPING = /^\s*```\w* *\n|\n *```\s*$|^HTTP\/[\d.]+ \d{3}[^]*?\n\n/g

/** The parsers see only `\n`, no byte-order mark and no wrapping. Lines keep their numbers. */
export function normalise(text: string): string {
  if (text.includes('\0')) throw unreadable({ message: 'This is not a text file. Save the config as UTF-8 text.' })
  return text
    .replace(/^\uFEFF+/, '')
    .replace(/\r\n?/g, '\n')
    .replace(WRAPPING, (found) => found.replace(/[^\n]/g, ''))
}
