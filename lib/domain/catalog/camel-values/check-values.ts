import type { FieldError, Fix } from '@/lib/base/problem'
import { asCamel } from '@/lib/domain/catalog/camel/connector'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { insideRaw } from '@/lib/domain/patterns/camel-escapes'
import { damageTo } from './damage'
import { decodeValue, encodeValue, refusalOf } from './encoding'
import { holdsSql, positionsOf } from './positions'
import { respell } from './sql'

const USE_OTHER_SECRET = 'Use one of letters, digits and punctuation other than \\ % & + " and braces.'
const USE_HEADER = 'Sign in with an Authorization header, which takes any password.'

/** Another text that means the same, for one that Camel cannot carry. */
function rewritten(key: string, typed: string): Fix | undefined {
  const oneLine = positionsOf(key).includes('sql-option')
  const [label, text] = holdsSql(key)
    ? ['Use the same SQL in a safe spelling', respell(typed, { postgres: key.includes('.postgresql-'), oneLine })]
    : ['Put a space between the braces', typed.replace(/\{(?=\{)|\}(?=\})/g, '$& ')]
  return refusalOf(key, text) ? undefined : { label, value: encodeValue(key, text) }
}

const howToEncode = (encoded: string): string =>
  insideRaw(encoded)
    ? `In a raw config, write it as ${encoded.slice(0, 4)}…${encoded.at(-1)}.`
    : 'In a raw config, escape it twice: %250A for a line break, %2525 for "%".'

/** Whether each `%` starts an escape that Camel decodes, as in `my%20folder`. Its author may be counting on that. */
const looksEscaped = (key: string, text: string): boolean =>
  text.includes('%') && !/%(?![02-7][0-9a-f])/i.test(text) && !!damageTo(positionsOf(key), 'a%20b')

function errorAt(key: string, stored: string, secret: boolean): FieldError | undefined {
  // The generic classes wrap a secret option in RAW(…) unless its value has that already.
  const wrapsOnce = /^camel\.\w+\.endpoint\./.test(key) && positionsOf(key)[0] === 'raw-option'
  const damage = damageTo(positionsOf(key), (wrapsOnce ? insideRaw(stored) : undefined) ?? stored)
  if (!damage) return undefined
  const typed = decodeValue(key, stored)
  const refusal = refusalOf(key, typed)
  if (!secret && typed === stored && looksEscaped(key, typed)) {
    const literally = refusal?.cure ?? howToEncode(encodeValue(key, typed))
    const message = `${damage.cause} If an escape stands for a character, write the character itself. Otherwise: ${literally}`
    return { key, message }
  }
  if (refusal) {
    // Even the name of a character would tell those who see the message something of a secret.
    const message = secret
      ? `Camel cannot pass this secret on unchanged. ${key.endsWith('.endpoint.authPassword') ? USE_HEADER : USE_OTHER_SECRET}`
      : `${refusal.cause} ${refusal.cure}`
    const fix = secret ? undefined : rewritten(key, typed)
    return { key, message, ...(fix && { fix }) }
  }
  const value = encodeValue(key, typed)
  const cure = howToEncode(value)
  if (secret) return { key, message: `Camel would change this secret. Type it anew in the form. ${cure}` }
  return { key, message: `${damage.cause} ${cure}`, fix: { label: 'Encode it for Camel', value } }
}

function topicsError({ topics = '' }: Config): FieldError | undefined {
  if (!/\s/.test(topics) || topics.includes('${')) return undefined
  const value = splitList(topics).join(',')
  const message = "Camel takes a space as part of a topic's name, and the task fails at the first record."
  return { key: 'topics', message, ...(value !== topics && { fix: { label: 'Remove the spaces', value } }) }
}

/** The values of an opened config that Camel would not deliver as they stand. No message or fix tells of a secret. */
export function checkCamelValues(config: Config, secretKeys: ReadonlySet<string>): FieldError[] {
  const camel = asCamel(config)
  if (!camel) return []
  return [
    ...Object.entries(config).flatMap(([key, value]) => errorAt(key, value, secretKeys.has(key)) ?? []),
    ...(camel.direction === 'source' ? [topicsError(config) ?? []].flat() : []),
  ]
}
