import type { FieldError } from '@/lib/base/problem'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { DEAD_LETTER_TOPIC } from './error-handling'

/** Chooses a dead-letter topic's name, and keeps sinks that subscribe by pattern from reading it. */

const MAX_TOPIC_NAME = 249
const WORD = 'dead-letters'
const PATTERN = 'topics.regex'

export const deadLetterTopicOf = (config: Config): string => config[DEAD_LETTER_TOPIC]?.trim() ?? ''

const matches = (pattern: string | undefined, topic: string): boolean =>
  Boolean(pattern?.trim() && readRegex(pattern.trim())?.matches(topic))

/** The names that a sink's dead-letter topic may be given, the best first. */
export function deadLetterNames(name: string, prefixes: string[]): string[] {
  const legal = name.trim().replace(/[^\w.-]+/g, '-')
  if (!legal) return []
  return prefixes.flatMap((prefix) => {
    const own = legal.startsWith(prefix) ? legal.slice(prefix.length) : legal
    const stem = own.slice(0, MAX_TOPIC_NAME - prefix.length - WORD.length - 1)
    return [`${prefix}${stem}.${WORD}`, `${prefix}${WORD}.${stem}`]
  })
}

/** The first name that neither this sink nor one with any of the `patterns` would read, or '' if there is none. */
export function suggestDeadLetterTopic(name: string, prefixes: string[], config: Config, patterns: string[]): string {
  const isRead = (topic: string): boolean =>
    splitList(config.topics).includes(topic) || [config[PATTERN], ...patterns].some((each) => matches(each, topic))
  return deadLetterNames(name, prefixes).find((topic) => !isRead(topic)) ?? ''
}

export const patternsOf = (configs: Config[]): string[] => [
  ...new Set(configs.flatMap((config) => config[PATTERN]?.trim() || [])),
]

export const NO_FREE_NAME =
  "None is set up, because a sink's topics.regex matches the names in the team's prefix, and that sink would read the dead letters. Narrow the pattern, or name a topic outside it."

/** Connect refuses this too, but blames the topics, and only while it answers. */
export function checkDeadLetterTopic(config: Config): FieldError[] {
  const topic = deadLetterTopicOf(config)
  if (!topic || !(splitList(config.topics).includes(topic) || matches(config[PATTERN], topic))) return []
  const message =
    'This sink reads this topic, so it would read its own dead letters. Name another, or narrow its topics.'
  return [{ key: DEAD_LETTER_TOPIC, message }]
}

/** A sink that names a dead-letter topic in `topics` means to read it. One whose pattern matches it hardly does. */
export function warnDeadLetterReaders(
  config: Config,
  neighbours: () => Iterable<{ name: string; config: Config }>,
): FieldError[] {
  const topic = deadLetterTopicOf(config)
  const own = config[PATTERN]?.trim() ? readRegex(config[PATTERN].trim()) : undefined
  if (!topic && !own) return []
  const others = [...neighbours()]
  const reader = topic && others.find((other) => matches(other.config[PATTERN], topic))
  const writer =
    own && others.find((other) => deadLetterTopicOf(other.config) && own.matches(deadLetterTopicOf(other.config)))
  const warnings: FieldError[] = []
  if (reader) {
    const message = `The topics.regex of the sink "${reader.name}" matches this name, so it would deliver these dead letters as records. Name another topic.`
    warnings.push({ key: DEAD_LETTER_TOPIC, message })
  }
  if (writer) {
    const message = `This matches the dead-letter topic of the sink "${writer.name}", whose failed records would be delivered here. Narrow the pattern.`
    warnings.push({ key: PATTERN, message })
  }
  return warnings
}
