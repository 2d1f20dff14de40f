import { RE2JS } from 're2js'
import { mirrorKind } from '@/lib/catalog/mirror-sides'
import { anyOf, fits, type Check, type Finding, type Subject } from '@/lib/policy/finding'
import { MAX_PATTERN } from '@/lib/policy/pattern-starts'
import { readTopics, sourceTopics, writtenTopics, type TopicUse } from '@/lib/policy/topic-uses'
import { isCamel } from './camel'

/** Connect does not tell the names of its own topics, so these go by the usual ones. */
const USUAL_NAME = /^[\w-]{0,60}connect[\w.-]{0,60}(configs?|offsets?|status(es)?)$/
const USUAL = [
  ...['connect', 'connect-cluster', 'docker-connect'].flatMap((start) =>
    ['configs', 'offsets', 'status'].map((end) => `${start}-${end}`),
  ),
  '__amazon_msk_connect_*',
  '__consumer_offsets',
  '__transaction_state',
  '_schemas',
]

/** More patterns than this count as one that matches anything. */
const MAX_OPEN = 200

function mayMatch(pattern: string, names: string[]): boolean {
  try {
    if (pattern.length > MAX_PATTERN) return true
    const compiled = RE2JS.compile(pattern)
    return names.some((name) => (name.endsWith('*') ? compiled.matcher(name).lookingAt() : compiled.matches(name)))
  } catch {
    return true
  }
}

function isInternal({ text, open, pattern }: TopicUse, { around }: Subject): boolean {
  const names = [...around.internalTopics, ...USUAL]
  if (USUAL_NAME.test(text) || names.some((name) => (!open || name.endsWith('*')) && fits(text, name))) return true
  const within = open ? names.filter((name) => name.startsWith(text)) : []
  if (within.length === 0) return false
  return pattern === undefined ? text !== '' : mayMatch(pattern, within)
}

function wordsFor({ key, text, open, pattern }: TopicUse, { secretKeys }: Subject): string {
  if (secretKeys.has(key)) return 'a topic'
  if (!open) return `"${text.slice(0, 249)}"`
  return text === '' ? (pattern ? 'topics of any name' : 'any topic') : `topics that start with "${text.slice(0, 249)}"`
}

function cure({ pattern }: TopicUse, prefixes: string[]): string {
  if (prefixes.length === 0) return 'Your team has no topics on this cluster: ask an admin for a prefix.'
  if (pattern === undefined) return `Start the name with ${anyOf(prefixes)}.`
  return `Start each name or pattern with ${anyOf(prefixes.map((prefix) => prefix.replaceAll('.', '\\.')))}.`
}

/** Of a name that is known only in part, every key that shapes it belongs to the finding. */
function aboutOf({ key, text, open, pattern }: TopicUse, { config }: Subject): string {
  if (!open || pattern !== undefined) return pattern ?? text
  const owner = /^transforms(\.[^.]+\.)?/.exec(key)?.[0]
  const shaping = Object.entries(config).filter(([each]) => (owner ? each.startsWith(owner) : each === key))
  return JSON.stringify([text, shaping.sort()])
}

function judge(
  subject: Subject,
  uses: TopicUse[],
  verb: 'reads' | 'writes to',
  prefixes: string[] | undefined,
): Finding[] {
  const open = uses.filter((use) => use.open)
  const judged =
    open.length > MAX_OPEN ? [{ key: open[0]!.key, text: '', open: true }, ...uses.filter((use) => !use.open)] : uses
  return judged.flatMap((use): Finding[] => {
    const internal = isInternal(use, subject)
    if (!internal && (!prefixes || prefixes.some((prefix) => use.text.startsWith(prefix)))) return []
    const found = { key: use.key, about: `${verb} ${aboutOf(use, subject)}` }
    const [does, advice] = [`This ${verb} ${wordsFor(use, subject)}`, prefixes ? cure(use, prefixes) : '']
    if (internal) {
      const message = `${does}, and so one of Patchbay's, Connect's or Kafka's own. ${advice}`.trim()
      return [{ ...found, rule: 'internal-topics', message, lends: 'worker' }]
    }
    const rule = verb === 'reads' ? 'read-topics' : 'write-topics'
    return [
      {
        ...found,
        rule,
        message: `${does}, outside what ${subject.team} may ${verb === 'reads' ? 'read' : 'write'}. ${advice}`,
      },
    ]
  })
}

const written: Check = (subject) => judge(subject, writtenTopics(subject), 'writes to', subject.rights?.topicPrefixes)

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

export const TOPIC_CHECKS: Check[] = [written, read, unknown]
