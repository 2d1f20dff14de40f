import type { Config } from '@/lib/domain/connector/config'

/** What PostgreSQL and MySQL say when they refuse a connection, with the key that is at fault. */
const CAUSES: [RegExp, string][] = [
  [/password authentication failed|no password was provided|Access denied for user .*\(using password/i, 'password'],
  [/database ".*" does not exist|Unknown database/i, 'dbname'],
  [/role ".*" (does not exist|is not permitted to log in)/i, 'user'],
]

/** Debezium reports every failure to sign in on the host's key. This gives the key that the user has to change. */
export function keyAtFault(key: string, message: string, config: Config): string {
  if (key !== 'database.hostname') return key
  const cause = CAUSES.find(([pattern]) => pattern.test(message))?.[1]
  return cause === 'password' || (cause && config[`database.${cause}`]) ? `database.${cause}` : key
}
