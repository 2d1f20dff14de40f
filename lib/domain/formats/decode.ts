import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js'
import { unreadable } from './notes'

/**
 * Turns a user's file into text: UTF-8, or UTF-16 if a byte-order mark says so. Throws a `FormatError` for anything
 * else. The decoder puts U+FFFD in place of each invalid byte.
 */
export function decode(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes)
  if (text.includes('\0')) throw unreadable({ message: 'This is not a text file in UTF-8. Save it as UTF-8 text.' })
  const at = text.indexOf('\uFFFD')
  if (at < 0) return text
  throw unreadable({
    line: text.slice(0, at).split(/\r\n?|\n/).length,
    message: 'A character here is not valid UTF-8. Save the file as UTF-8, and check its accented letters.',
  })
}
