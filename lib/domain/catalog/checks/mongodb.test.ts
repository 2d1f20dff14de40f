import { expect, test } from 'vitest'
import { checkMongoLogin } from './mongodb'

const check = (uri) => checkMongoLogin({ 'connection.uri': uri })

test.each(['100%zz', 'p@ssw', 'p:ssw', 'p/ssw'])(
  'the password %j is refused with its cure, and is not repeated',
  (password) => {
    const [error] = check(`mongodb://app:${password}@db:27017/?authSource=admin`)
    expect(error).toEqual({ key: 'connection.uri', message: expect.stringContaining('%2F') })
    expect(error.message).not.toContain(password)
    expect(check(`mongodb+srv://app:${encodeURIComponent(password)}@db/`)).toEqual([])
  },
)

test.each([
  'mongodb://db:27017',
  // The plugin's driver takes each of these characters as it is.
  'mongodb://app:a+b#[c] ?@db:27017/?authSource=admin',
  'mongodb://a:1,b:2/shop?appName=me@work',
  'mongodb://app:a&b=c@db/?appName=me@work',
  'mongodb://app:${file:/secrets/db:password}@db',
  '${file:/secrets/db:uri}',
])('%s passes', (uri) => expect(check(uri)).toEqual([]))
