import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import { splitList } from '@/lib/domain/connector/config'
import { ANYTHING, readRegex } from '@/lib/domain/patterns/java-regex'
import { isInternal } from '@/lib/domain/policy/internal-topics'
import type { TopicUse } from '@/lib/domain/policy/routing'
import { anyOf, eachKey, type Check, type RuleViolation, type PolicyInput } from '@/lib/domain/policy/rule'
import { addPrefix, escapeDots } from '@/lib/domain/policy/topic-fixes'
import { topicRole } from '@/lib/domain/policy/topic-keys'
import { mentionedTopics, readTopics, schemaChanges, sourceTopics, writtenTopics } from '@/lib/domain/policy/topic-uses'
import { isCamel } from './camel'

/** More patterns than this count as one that matches anything. */
const MAX_OPEN = 200
const MAX_FIXES = 20
const PLAINER = 'Do without lookarounds, back references and nested classes.'

const RULE_OF = { reads: 'read-topics', 'writes to': 'write-topics', names: 'unknown-topics' } as const
type Verb = keyof typeof RULE_OF

function wordsFor({ key, text, open, pattern }: TopicUse, { secretKeys }: PolicyInput): string {
  if (secretKeys.has(key)) return 'a topic'
  if (!open) return `"${text.slice(0, 249)}"`
  return text === '' ? (pattern ? 'topics of any name' : 'any topic') : `topics that start with "${text.slice(0, 249)}"`
}

function cure({ pattern, text, unread }: TopicUse, prefixes: string[]): string {
  if (prefixes.length === 0) return 'Your team has no topics on this cluster: ask an admin for a prefix.'
  const doubt = unread ? `The router's pattern is invalid, or policy cannot read it for certain. ${PLAINER} ` : ''
  if (pattern === undefined) return `${doubt}Start the name with ${anyOf(prefixes)}.`
  const start = `Start each name or pattern with ${anyOf(prefixes.map((prefix) => prefix.replaceAll('.', '\\.')))}.`
  if (text === '' && !readRegex(pattern)) return `Policy cannot read this pattern for certain. ${PLAINER} ${start}`
  return prefixes.some((prefix) => prefix.startsWith(`${text}.`)) ? `A bare dot matches any character. ${start}` : start
}

/** If a topic's name is known only in part, the violation depends on every key that shapes it. */
function aboutOf({ key, text, open, pattern }: TopicUse, { config }: PolicyInput): string {
  if (!open || pattern !== undefined) return pattern ?? text
  const owner = /^transforms(\.[^.]+\.)?/.exec(key)?.[0]
  const shaping = Object.entries(config).filter(([each]) => (owner ? each.startsWith(owner) : each === key))
  return JSON.stringify([text, shaping.sort()])
}

function violationOf(
  input: PolicyInput,
  use: TopicUse,
  verb: Verb,
  prefixes: string[] | undefined,
): RuleViolation | undefined {
  const internal = isInternal(use, input)
  if (!internal && (!prefixes || prefixes.some((prefix) => use.text.startsWith(prefix)))) return undefined
  const found = { key: use.key, about: `${verb} ${aboutOf(use, input)}` }
  const [does, advice] = [`This ${verb} ${wordsFor(use, input)}`, prefixes ? cure(use, prefixes) : '']
  if (internal) {
    const message = `${does}, and so one of Patchbay's, Connect's or Kafka's own. ${advice}`.trim()
    return { ...found, rule: 'internal-topics', message, grants: 'worker' }
  }
  const outside = `outside what ${input.team} may ${verb === 'reads' ? 'read' : 'write'}`
  const doubt = verb === 'names' ? ', and policy cannot tell what the plugin does there' : ''
  return { ...found, rule: RULE_OF[verb], message: `${does}, ${outside}${doubt}. ${advice}` }
}

function checkTopics(
  input: PolicyInput,
  uses: TopicUse[],
  verb: Verb,
  prefixes: string[] | undefined,
): RuleViolation[] {
  const open = uses.filter((use) => use.open)
  const checked =
    open.length > MAX_OPEN ? [{ ...ANYTHING, key: open[0]!.key }, ...uses.filter((use) => !use.open)] : uses
  let fixes = 0
  return checked.flatMap((use: TopicUse) => {
    const violation = violationOf(input, use, verb, prefixes)
    if (!violation || !prefixes || verb === 'names' || ++fixes > MAX_FIXES) return violation ?? []
    const renames = violation.rule === 'write-topics' && !mirrorKind(input.config)
    return { ...violation, fix: (renames ? addPrefix : escapeDots)(input, use, prefixes) }
  })
}

const written: Check = (input) =>
  checkTopics(input, [...writtenTopics(input), ...schemaChanges(input)], 'writes to', input.rights?.topicPrefixes)

const mentioned: Check = (input) => checkTopics(input, mentionedTopics(input), 'names', input.rights?.topicPrefixes)

/** No key, whatever it is called, may hold the exact name of one of Patchbay's topics. */
const registry = eachKey((key, value, { policy }) => {
  if (topicRole(key) !== 'none' || key === 'name' || /exclude|blacklist/.test(key)) return undefined
  if (!splitList(value).some((item) => !item.endsWith('*') && policy.internalTopics.includes(item))) return undefined
  const message = 'This is the name of a topic that is kept from engineers. Use another name.'
  return { rule: 'internal-topics', message, grants: 'worker' }
})

const read: Check = (input) => {
  const { rights } = input
  return checkTopics(input, readTopics(input), 'reads', rights && [...rights.topicPrefixes, ...rights.readPrefixes])
}

const unknown: Check = (input) => {
  const { direction, rights, config, className, policy } = input
  // A key that the plugin does not define says nothing of where it writes.
  const definition = isCamel(className) ? undefined : policy.definition(className)
  const named = sourceTopics(input).some(({ key }) => definition?.some(({ name }) => name === key) ?? true)
  if (direction === 'sink' || !rights || mirrorKind(config) || named) return []
  const message =
    'Policy cannot tell where this source writes. Set topic, topics, kafka.topic or topic.prefix, if the plugin has one.'
  return [{ key: 'connector.class', rule: 'unknown-topics', message }]
}

export const TOPIC_CHECKS: Check[] = [written, read, mentioned, registry, unknown]
