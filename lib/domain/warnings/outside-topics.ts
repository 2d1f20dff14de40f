import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import type { TopicUse } from '@/lib/domain/policy/routing'
import type { PolicyInput } from '@/lib/domain/policy/rule'
import { DEFAULT_TOPICS } from '@/lib/domain/policy/topic-keys'
import { mentionedTopics, schemaChanges, writtenTopics } from '@/lib/domain/policy/topic-uses'

const BOOKKEEPING = [...DEFAULT_TOPICS.values()]

/** Tells the topics that neither a source's team may write nor its config names. Whoever saved a name has vouched for it. */
export function outsideTest(subject: PolicyInput): (topic: string) => boolean {
  const { config, rights, effective } = subject
  if (!rights || effective.effectOf({ rule: 'write-topics', key: '', message: '' }) === 'allow') return () => false
  const named: TopicUse[] = [...writtenTopics(subject), ...schemaChanges(subject), ...mentionedTopics(subject)]
  const isAllowed = (topic: string): boolean =>
    rights.topicPrefixes.some((prefix) => topic.startsWith(prefix)) ||
    named.some(({ text, open }) => (open ? text !== '' && topic.startsWith(text) : topic === text))

  if (mirrorKind(config)) {
    // Policy judges a copy by its original's name, and only an admin can save a list that matches anything.
    if (named.some(({ text, open, pattern }) => open && text === '' && pattern !== undefined)) return () => false
    const alias = (config['source.cluster.alias']?.trim() ?? 'source') + (config['replication.policy.separator'] || '.')
    const isOwn = (topic: string): boolean => /(^|\W|_)(heartbeats|checkpoints.internal)$/.test(topic)
    // A class of its own may name the copies in any way.
    if (!/^$|(Default|Identity)ReplicationPolicy$/.test(config['replication.policy.class']?.trim() ?? ''))
      return () => false
    return (topic) =>
      !isOwn(topic) && !isAllowed(topic) && !(topic.startsWith(alias) && isAllowed(topic.slice(alias.length)))
  }
  // Debezium writes changes of schema to the topic that its bare prefix names.
  const bare = (config['topic.prefix'] ?? config['database.server.name'])?.trim()
  const isOwn = (topic: string): boolean =>
    topic === bare || BOOKKEEPING.some((name) => topic === name || topic.startsWith(`${name}.`))
  return (topic) => !isOwn(topic) && !isAllowed(topic)
}
