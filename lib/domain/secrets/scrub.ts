import type { FieldError } from '@/lib/base/problem'
import { valueAt, type Config } from '@/lib/domain/connector/config'
import { withoutEscapes } from '@/lib/domain/patterns/camel-escapes'
import type { Marks } from './marks'
import { isReference } from './references'
import { HIDDEN } from './secrets'

/** Shorter values would blank out ordinary words and digits. They are hidden only where they stand alone. */
const SHORT = 4

/** The parts of a composite secret that an error may quote alone: a URL's password, a JAAS option, a header. */
const PARTS = [
  /(?:^|\/\/)[^/\s:@]{0,100}:([^\s@/][^\s@]{0,300})@/g,
  /\/\/([^/\s:@]{1,300})@/g,
  /(?:password|passwd|pwd|secret|token|key|sig|signature|code)\w{0,20}"?\s{0,8}[=:]\s{0,8}(?:"((?:[^"\\]|\\.){1,4000})"|'([^']{1,4000})'|([^\s"'&;,]+))/gi,
  /(?:Bearer|Basic) (\S+)/gi,
  /(?:^|[|,;\n]) ?[\w-]{1,100}: ?(?:\w{1,20} )?([^\s|,;/][^\s|,;]{7,4000})/g,
  /([A-Za-z0-9+/]{40,})/g,
]

function spellings(secret: string): string[] {
  const parts = PARTS.flatMap((pattern) => [...secret.matchAll(pattern)].flatMap((match) => match.slice(1)))
  return [secret, secret.trim(), ...parts.filter(Boolean)].flatMap((text) => [
    text,
    JSON.stringify(text).slice(1, -1),
    new URLSearchParams({ v: text }).toString().slice(2),
    new URLSearchParams({ v: text }).toString().slice(2).replaceAll('+', '%20'),
  ])
}

/** Takes the literal secrets of an opened config out of text from Connect. A referenced secret cannot be known. */
export function scrub(text: string, config: Config, secretKeys: ReadonlySet<string>): string {
  const values = [...secretKeys].map((key) => valueAt(config, key) ?? '')
  const secrets = new Set([...new Set([...values, ...values.map(withoutEscapes)])].flatMap(spellings))
  return [...secrets]
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => {
      if (secret.length >= SHORT) return rest.replaceAll(secret, HIDDEN)
      const escaped = secret.replace(/[^\w]/g, (character) => `\\${character}`)
      return rest.replace(new RegExp(`(?<![\\w.])${escaped}(?!\\w)`, 'g'), HIDDEN)
    }, text)
}

/** Policy quotes values that it does not take for secrets, and offers corrected ones. A user may have marked one. */
export function scrubMessages<Each extends FieldError>(all: Each[], config: Config, marks: Marks): Each[] {
  if (marks.length === 0) return all
  const literal = new Set(marks.filter((key) => !isReference(valueAt(config, key) ?? '')))
  return all.map((each) => ({
    ...each,
    ...(literal.has(each.key) && { fix: undefined }),
    message: scrub(each.message, config, literal),
  }))
}
