import { mapConfig, type Config } from '@/lib/domain/connector/config'
import { insideRaw, unescapePath } from '@/lib/domain/patterns/camel-escapes'
import { damageTo, takesRaw, UNPRINTABLE, type Damage } from './damage'
import { positionsOf, type Position } from './positions'

/** Converts between the text that a user types and what a key has to hold for Camel to deliver that text. Other keys' values pass unchanged. */

const isSql = (positions: Position[]): boolean => positions.length === 1 && positions[0] === 'sql'

/** References are matched too, to leave them as they are. */
const TO_ESCAPE = new RegExp(
  String.raw`\$\{[\w.-]{1,64}:[^{}]{1,2048}\}|%(?=[0-9A-Fa-f]{2})|&(?=&)|(?<=RAW)[({]|[\\{](?=[^]?$)|(?! )${UNPRINTABLE.source}`,
  'gu',
)

const escapePath = (text: string): string =>
  text.replace(TO_ESCAPE, (match) =>
    match.startsWith('${') ? match : encodeURIComponent(match).replace('(', '%28').replaceAll('%', '%25'),
  )

export function decodeValue(key: string, stored: string): string {
  const positions = positionsOf(key)
  if (isSql(positions)) return unescapePath(stored)
  return (takesRaw(positions) ? insideRaw(stored) : undefined) ?? stored
}

export const decodeConfig = (config: Config): Config => mapConfig(config, (value, key) => decodeValue(key, value))

/** The ways to store a text, starting with the plainest. */
function spellingsOf(key: string, typed: string): string[] {
  const positions = positionsOf(key)
  const encoded = isSql(positions) ? [escapePath(typed)] : takesRaw(positions) ? [`RAW(${typed})`, `RAW{${typed}}`] : []
  return [typed, ...encoded].filter((spelling) => decodeValue(key, spelling) === typed)
}

/** A value is encoded only if it has to be. One that no spelling saves still decodes to what was typed. */
export function encodeValue(key: string, typed: string): string {
  const spellings = spellingsOf(key, typed)
  return spellings.find((spelling) => !damageTo(positionsOf(key), spelling)) ?? spellings[0] ?? typed
}

/** Why no spelling of a text arrives as typed, if none does. */
export function refusalOf(key: string, typed: string): Damage | undefined {
  const damages = spellingsOf(key, typed).map((spelling) => damageTo(positionsOf(key), spelling))
  // The plain spelling's fault may be one that encoding cures, and so not the one to tell.
  return damages.includes(undefined) ? undefined : (damages[1] ?? damages[0])
}
