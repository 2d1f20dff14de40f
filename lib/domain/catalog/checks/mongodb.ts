import type { FieldError } from '@/lib/base/problem'
import type { Config } from '@/lib/domain/connector/config'
import { withoutReferences } from '@/lib/domain/secrets/values'

const LOGIN = /^mongodb(?:\+srv)?:\/\/([^:@]*):(.*)@/s
/** The driver refuses these, at times in a message that repeats part of the password. */
const NEEDS_ENCODING = /[@:/]|%(?![0-9a-f]{2})/i

/** A user name or password in a MongoDB connection string that would not arrive as it was typed. */
export function checkMongoLogin(config: Config): FieldError[] {
  const uri = withoutReferences(config['connection.uri']?.trim() ?? '')
  // An option may hold "@" too, after a host and port that look like a login.
  if (/^mongodb(\+srv)?:\/\/[^@/]*(:\d+)?\/[\w.-]*\?\w+=/.test(uri)) return []
  const [, ...login] = LOGIN.exec(uri.replace(/(@[^@/]*)\/[\w.-]*\?\w+=.*/s, '$1')) ?? []
  if (!login.some((part) => NEEDS_ENCODING.test(part))) return []
  const message =
    'The user name or password holds a character that MongoDB would read as something else. Write % as %25, @ as %40, : as %3A and / as %2F.'
  return [{ key: 'connection.uri', message }]
}
