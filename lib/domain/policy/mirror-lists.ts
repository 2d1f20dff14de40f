import { patternsIn, startsOf } from '@/lib/domain/patterns/java-regex'
import { internalNames } from './internal-topics'
import { hasRouters, type TopicUse } from './routing'
import type { PolicyInput } from './rule'

const PLAIN_NAME = /^[\w.-]+$/

/** Whether a name's first characters match the text, with each of its dots standing for any character. */
const canStartAs = (name: string, text: string): boolean =>
  text.length <= name.length && [...text].every((character, at) => name[at] === '.' || name[at] === character)

/** Whether a name, read as a pattern, also matches another name that is internal or another team's. */
function matchesOthers(name: string, input: PolicyInput): boolean {
  const { policy, team, rights } = input
  const theirs = [...policy.teams]
    .flatMap(([each, { topicPrefixes }]) => (each === team ? [] : topicPrefixes))
    .filter((prefix) => !rights?.topicPrefixes.some((own) => prefix.startsWith(own)))
  return [...theirs.map((prefix) => `${prefix}*`), ...internalNames(input)].some((other) => {
    if (!other.endsWith('*')) return other !== name && other.length === name.length && canStartAs(name, other)
    const prefix = other.slice(0, -1)
    return canStartAs(name, prefix) && (!name.startsWith(prefix) || name.includes('.', prefix.length))
  })
}

/**
 * What a mirror's list of topics or groups selects. Every item is a pattern to Kafka, but people write plain names there,
 * so one stands for itself where its dots can match nothing that is someone else's. A router could send even a topic of
 * nobody's anywhere, so beside one a dot is always a wildcard.
 */
export function selectedBy(input: PolicyInput, key: 'topics' | 'groups'): TopicUse[] {
  const routed = key === 'topics' && hasRouters(input)
  return patternsIn(input.config[key]?.trim() || '.*').flatMap((pattern) => {
    const plain = !routed && PLAIN_NAME.test(pattern) && !matchesOthers(pattern, input)
    return (plain ? [{ text: pattern, open: false }] : startsOf(pattern)).map((start) => ({ ...start, key, pattern }))
  })
}
