import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import { splitList } from '@/lib/domain/connector/config'
import { ANYTHING, readRegex } from '@/lib/domain/patterns/java-regex'
import { anyOf, eachKey, type Check, type Finding, type Subject } from '@/lib/domain/policy/rule'
import { isInternal } from '@/lib/domain/policy/internal-topics'
import { addPrefix, escapeDots } from '@/lib/domain/policy/topic-fixes'
import { topicRole } from '@/lib/domain/policy/topic-keys'
import {
  mentionedTopics,
  readTopics,
  schemaChanges,
  sourceTopics,
  writtenTopics,
  type TopicUse,
} from '@/lib/domain/policy/topic-uses'
import { isCamel } from './camel'

/** More patterns than this count as one that matches anything. */
const MAX_OPEN = 200
const MAX_FIXES = 20
const PLAINER = 'Do without lookarounds, back references and nested classes.'

const RULE_OF = { reads: 'read-topics', 'writes to': 'write-topics', names: 'unknown-topics' } as const
type Verb = keyof typeof RULE_OF

function wordsFor({ key, text, open, pattern }: TopicUse, { secretKeys }: Subject): string {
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

/** Of a name that is known only in part, every key that shapes it belongs to the finding. */
function aboutOf({ key, text, open, pattern }: TopicUse, { config }: Subject): string {
  if (!open || pattern !== undefined) return pattern ?? text
  const owner = /^transforms(\.[^.]+\.)?/.exec(key)?.[0]
  const shaping = Object.entries(config).filter(([each]) => (owner ? each.startsWith(owner) : each === key))
  return JSON.stringify([text, shaping.sort()])
}

function findingOf(subject: Subject, use: TopicUse, verb: Verb, prefixes: string[] | undefined): Finding | undefined {
  const internal = isInternal(use, subject)
  if (!internal && (!prefixes || prefixes.some((prefix) => use.text.startsWith(prefix)))) return undefined
  const found = { key: use.key, about: `${verb} ${aboutOf(use, subject)}` }
  const [does, advice] = [`This ${verb} ${wordsFor(use, subject)}`, prefixes ? cure(use, prefixes) : '']
  if (internal) {
    const message = `${does}, and so one of Patchbay's, Connect's or Kafka's own. ${advice}`.trim()
    return { ...found, rule: 'internal-topics', message, lends: 'worker' }
  }
  const outside = `outside what ${subject.team} may ${verb === 'reads' ? 'read' : 'write'}`
  const doubt = verb === 'names' ? ', and policy cannot tell what the plugin does there' : ''
  return { ...found, rule: RULE_OF[verb], message: `${does}, ${outside}${doubt}. ${advice}` }
}

function judge(subject: Subject, uses: TopicUse[], verb: Verb, prefixes: string[] | undefined): Finding[] {
  const open = uses.filter((use) => use.open)
  const judged =
    open.length > MAX_OPEN ? [{ ...ANYTHING, key: open[0]!.key }, ...uses.filter((use) => !use.open)] : uses
  let fixes = 0
  return judged.flatMap((use: TopicUse) => {
    const finding = findingOf(subject, use, verb, prefixes)
    if (!finding || !prefixes || verb === 'names' || ++fixes > MAX_FIXES) return finding ?? []
    const renames = finding.rule === 'write-topics' && !mirrorKind(subject.config)
    return { ...finding, fix: (renames ? addPrefix : escapeDots)(subject, use, prefixes) }
  })
}

const written: Check = (subject) =>
  judge(subject, [...writtenTopics(subject), ...schemaChanges(subject)], 'writes to', subject.rights?.topicPrefixes)

const mentioned: Check = (subject) => judge(subject, mentionedTopics(subject), 'names', subject.rights?.topicPrefixes)

/** Whatever a key is called, it has no business with the very name of one of Patchbay's topics. */
const registry = eachKey((key, value, { around }) => {
  if (topicRole(key) !== 'none' || key === 'name' || /exclude|blacklist/.test(key)) return undefined
  if (!splitList(value).some((item) => !item.endsWith('*') && around.internalTopics.includes(item))) return undefined
  const message = 'This is the name of a topic that is kept from engineers. Use another name.'
  return { rule: 'internal-topics', message, lends: 'worker' }
})

const read: Check = (subject) => {
  const { rights } = subject
  return judge(subject, readTopics(subject), 'reads', rights && [...rights.topicPrefixes, ...rights.readPrefixes])
}

const unknown: Check = (subject) => {
  const { direction, rights, config, className, around } = subject
  // A key that the plugin does not define says nothing of where it writes.
  const definition = isCamel(className) ? undefined : around.definition(className)
  const named = sourceTopics(subject).some(({ key }) => definition?.some(({ name }) => name === key) ?? true)
  if (direction === 'sink' || !rights || mirrorKind(config) || named) return []
  const message =
    'Policy cannot tell where this source writes. Set topic, topics, kafka.topic or topic.prefix, if the plugin has one.'
  return [{ key: 'connector.class', rule: 'unknown-topics', message }]
}

export const TOPIC_CHECKS: Check[] = [written, read, mentioned, registry, unknown]
