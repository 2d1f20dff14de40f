import type { Config } from '@/lib/connector/config'
import type { FieldError } from '@/lib/connector/problem'
import { withoutReferences } from '@/lib/connector/secret-values'

const LOGIN = /^mongodb(?:\+srv)?:\/\/([^:@]*):(.*)@/s
/** The driver reads `+` as a space, and refuses the others in a message that repeats the password. */
const NEEDS_ENCODING = /[+@:/?#[\]\s]|%(?![0-9a-f]{2})/i

/** A user name or password in a MongoDB connection string that would not arrive as it was typed. */
export function checkMongoLogin(config: Config): FieldError[] {
  const uri = withoutReferences(config['connection.uri']?.trim() ?? '')
  // An option may hold "@" too, after a host and port that look like a login.
  if (/^mongodb(\+srv)?:\/\/[^@/]*(:\d+)?\/[\w.-]*\?\w+=/.test(uri)) return []
  const [, ...login] = LOGIN.exec(uri.replace(/(@[^@/]*)\/[\w.-]*\?\w+=.*/s, '$1')) ?? []
  if (!login.some((part) => NEEDS_ENCODING.test(part))) return []
  const message =
    'The user name or password holds a character that MongoDB would read as something else. Write + as %2B, % as %25, @ as %40, : as %3A, / as %2F, ? as %3F, # as %23, [ as %5B, ] as %5D and a space as %20.'
  return [{ key: 'connection.uri', message }]
}
