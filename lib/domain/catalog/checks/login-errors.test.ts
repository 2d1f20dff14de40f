import { expect, test } from 'vitest'
import { keyAtFault } from './login-errors'

const config = { 'database.hostname': 'db', 'database.user': 'capture', 'database.dbname': 'shop' }

test.each([
  ['FATAL: password authentication failed for user "capture"', 'database.password'],
  ['The server requested SCRAM-based authentication, but no password was provided.', 'database.password'],
  ["Unable to connect: Access denied for user 'capture'@'localhost' (using password: YES)", 'database.password'],
  ['FATAL: database "shop" does not exist', 'database.dbname'],
  ['FATAL: role "capture" is not permitted to log in', 'database.user'],
  ['Connection to db:5432 refused. Check that the hostname and port are correct', 'database.hostname'],
])('"%s" stands at %s', (message, key) => {
  expect(keyAtFault('database.hostname', message, config)).toBe(key)
})
