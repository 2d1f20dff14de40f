import { insideRaw, PATH_ESCAPES, unescapePath } from '@/lib/domain/patterns/camel-escapes'
import type { Position } from './positions'
import { hasStrayHash, needsLineBreaks } from './sql'

/**
 * What Camel does to a stored value in each position. Some of it depends on the Kamelet's other keys, or on Camel's
 * version, so a value counts as damaged if it is in any of those cases. e2e/interop/camel-values.spec.ts compares
 * these rules with Camel itself.
 */

export interface Damage {
  cause: string
  /** What to do where no encoding helps. */
  cure: string
}

type Rule = [applies: RegExp | ((text: string) => boolean), cause: string, cure: string]

const ESCAPE = /%[0-9a-f]{2}/i
/** Java's URI class takes no control character, and no space but the plain one. */
export const UNPRINTABLE = /[\p{Cc}\p{Z}]/u
const hasUnprintable = (text: string): boolean => UNPRINTABLE.test(text.replaceAll(' ', ''))

const WITHOUT = 'Use a value without it.'
const IN_SQL = 'In a string, spell it with the CHR or CHAR function.'

const BRACES: Rule = [
  /\{\{|\}\}/,
  'Camel reads "{{" and "}}" as part of a placeholder.',
  'Put a space between the braces.',
]
const BACKSLASH: Rule = [/\\.?$/s, 'Camel drops a backslash that is one of the last two characters.', WITHOUT]
const CONSTANT: Rule = [/^Exchange\./, 'Camel reads a leading "Exchange." as the name of a constant.', WITHOUT]
const ONE_LINE: Rule = [
  hasUnprintable,
  'Camel drops or refuses a line break, a tab or a special space here.',
  'Write it on one line, with plain spaces.',
]
const PERCENT: Rule = [ESCAPE, 'Camel decodes "%" with two hex digits after it, as in "%20".', WITHOUT]
const QUESTION_MARK: Rule = [/\?/, 'Camel cuts the value off at "?".', WITHOUT]
/** A `?` soon after it is taken for the one in `{{?name}}`, and the options then become part of the path. */
const OPEN_BRACE: Rule = [
  /\{.?$|RAW\{/s,
  'Camel misreads "{" after "RAW", and as one of the last two characters.',
  WITHOUT,
]
const OPEN_RAW: Rule = [
  (text) => text.lastIndexOf('RAW(') > text.lastIndexOf(')'),
  'Camel misreads a "RAW(" that is not closed.',
  WITHOUT,
]
const AMPERSANDS: Rule = [/&&/, 'Camel refuses "&&" here.', WITHOUT]
const PERCENT_IN_RAW: Rule = [/%/, 'Camel 3 turns "%" into "%25" here.', WITHOUT]
const HASH: Rule = [
  hasStrayHash,
  'Camel turns every "#" into "?", which is right only in a parameter such as :#id.',
  `${IN_SQL} For an operator, use its function.`,
]

const PLAIN_OPTION: Rule[] = [
  ONE_LINE,
  [/&/, 'Camel cuts the value off at "&".', WITHOUT],
  [/\+/, 'Camel turns "+" into a space.', WITHOUT],
  PERCENT,
  [/^ | $/, 'Camel drops a space at either end.', WITHOUT],
  [/^RAW[({]/, 'Camel reads a leading "RAW(" as the start of its own wrapper.', WITHOUT],
  BACKSLASH,
  CONSTANT,
]

/** Inside RAW, one of Camel's parsers stops at the first closing bracket, and the other at one that is before `&`. */
const inRaw = (closing: string): Rule[] => [
  ONE_LINE,
  [(text) => text.includes(`${closing}&`), `Camel cuts the value off at "${closing}&".`, WITHOUT],
  [/%25/, 'Camel turns "%25" into "%".', WITHOUT],
  [
    (text) => text.includes(closing) && ESCAPE.test(text.slice(text.indexOf(closing))),
    `After a "${closing}", Camel decodes "%" with two hex digits after it.`,
    WITHOUT,
  ],
  [/\\$/, 'Camel drops a backslash at the end.', WITHOUT],
  ...(closing === '}' ? [AMPERSANDS] : []),
  CONSTANT,
]

const SQL: Rule[] = [
  [
    (text) => unescapePath(text).includes('?'),
    'Camel cuts the statement off at "?".',
    `A parameter is :#name. ${IN_SQL}`,
  ],
  [(text) => hasStrayHash(unescapePath(text)), HASH[1], HASH[2]],
  [(text) => /\{\{|\}\}/.test(unescapePath(text)), BRACES[1], BRACES[2]],
  [
    (text) => /[\r\n]/.test(text) && (needsLineBreaks(unescapePath(text)) || !text.includes(' ')),
    'Camel joins the lines, so a "--" comment takes in the rest of the statement, and a string loses its line breaks.',
    'Write comments as /* … */.',
  ],
  [
    (text) => text.split(/[\r\n]/).some((line) => hasUnprintable(line.replace(/^[ \t]+/, ''))),
    ONE_LINE[1],
    ONE_LINE[2],
  ],
  [
    (text) =>
      ESCAPE.test(text.replace(PATH_ESCAPES, (escapes) => (unescapePath(escapes) === escapes ? escapes : '_'))) ||
      (/RAW[({]/.test(text) && ESCAPE.test(text)),
    `Camel decodes "%" with two hex digits after it, as in LIKE '%deleted%'.`,
    IN_SQL,
  ],
  BACKSLASH,
  OPEN_BRACE,
  OPEN_RAW,
  AMPERSANDS,
]

function hasBracketInPath(url: string): boolean {
  const [address = ''] = url.split('?')
  const start = address.search(/[^/]\/(?!\/)/)
  return start >= 0 && /[[\]]/.test(address.slice(start + 2))
}

const URL_RULES: Rule[] = [
  ONE_LINE,
  [/#/, 'Camel does not send "#" and what follows it as written.', 'Write it as %23.'],
  [
    /^[^?]*%(25[0-9a-f]{2}|(?!2[035])[0-7][0-9a-f])/i,
    'Camel decodes an escape such as %2F or %3F in a path, so another address is called.',
    'Write the character itself, or use an address without it.',
  ],
  [hasBracketInPath, 'Camel cannot take "[" or "]" in a path.', WITHOUT],
  BACKSLASH,
]

const HEADER: Rule[] = [
  [/[^ -~]/, 'An HTTP header holds one line of ASCII.', 'Use a value without other characters.'],
  [
    /^\s*([[{]|([-+.\d][-+.:\deTZ]*|null|true|false)\s*$)/i,
    'Kafka Connect rewrites a header that looks like a number, a date or JSON.',
    'Start it with a word, such as "Bearer".',
  ],
]

const QUERY: Rule[] = [
  [/^\?/, 'The "?" is added for you.', 'Leave it out.'],
  [
    /[^!-~]|["#<>\\^`{|}]|%(?![0-9a-f]{2})/i,
    'A query string holds only ASCII, without spaces, a bare "%" or any of " # < > \\ ^ ` { | }.',
    'Escape the character, as in %20 for a space, %23 for "#" and %25 for "%".',
  ],
  [
    /^([[\]:,]|([-+.\d][-+.\deTZ]*|null|true|false)($|[[\]:,]))/i,
    'Kafka Connect rewrites a query string that starts like a number, a date or JSON.',
    'Start it with a name and "=", as in id=10.',
  ],
]

const RULES: Record<Position, Rule[]> = {
  path: [
    ONE_LINE,
    QUESTION_MARK,
    PERCENT,
    BACKSLASH,
    OPEN_BRACE,
    OPEN_RAW,
    AMPERSANDS,
    [/[ &]$/, 'Camel cannot take a space or "&" at the end.', WITHOUT],
  ],
  generic: [],
  url: URL_RULES,
  header: HEADER,
  query: QUERY,
  sql: SQL,
  option: PLAIN_OPTION,
  'sql-option': [HASH, ...PLAIN_OPTION],
  'raw-option': inRaw(')'),
  'part-of-option': PLAIN_OPTION,
  text: [BACKSLASH, CONSTANT],
  simple: [[/\\/, 'Camel reads a backslash here as an escape.', WITHOUT], CONSTANT],
  quoted: [[/["\\]/, 'Camel puts this between double quotes, and does not escape a quote or a backslash.', WITHOUT]],
  'jdbc-url': [
    [/[?#;+%/]/, 'This becomes part of a JDBC URL, where "?", "#", ";", "+", "%" and "/" have a meaning.', WITHOUT],
    BACKSLASH,
  ],
}

/** RAW(…) is taken off only in an option, so it would spoil the value's other uses. */
export const takesRaw = (positions: Position[]): boolean =>
  positions.length > 0 && positions.every((position) => ['option', 'sql-option', 'generic'].includes(position))

/** A config provider's reference, or a placeholder of Camel's such as `{{env:HOST}}`. Policy says who may use them. */
export const REFERENCE = /\$\{[\w.-]{1,64}:[^{}]{1,2048}\}|\{\{\??[\w-]{1,64}[.:][^{}]{0,2048}\}\}/g

const firstOf = (rules: Rule[], text: string): Damage | undefined => {
  const rule = rules.find(([applies]) => (typeof applies === 'function' ? applies(text) : applies.test(text)))
  return rule && { cause: rule[1], cure: rule[2] }
}

/** What a reference stands for cannot be known, and counts as harmless. */
export function damageTo(positions: Position[], stored: string): Damage | undefined {
  if (positions.length === 0) return undefined
  const text = stored.replace(REFERENCE, '_')
  const inside = takesRaw(positions) ? insideRaw(text) : undefined
  const rules =
    inside === undefined
      ? positions.flatMap((position) => RULES[position])
      : [...(positions.includes('sql-option') ? [HASH] : []), ...inRaw(text.at(-1)!)]
  if (positions.includes('generic') && (inside !== undefined || positions.includes('raw-option')))
    rules.push(PERCENT_IN_RAW)
  return firstOf([BRACES], text) ?? firstOf(rules, inside ?? text)
}
