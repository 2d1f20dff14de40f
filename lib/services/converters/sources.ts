import { activityOf } from '@/lib/adapters/records/status'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { distinct, type TopicContents } from '@/lib/domain/catalog/converters/contents'
import { writtenBy } from '@/lib/domain/catalog/converters/readers'
import type { RecordPart } from '@/lib/domain/payloads/payload'
import { policyInput } from '@/lib/domain/policy/evaluate'
import { recordTopics } from '@/lib/domain/topics/source-topics'
import { topicsRevealValues, topicUsageOf } from '@/lib/domain/topics/topic-usage'
import type { App } from '@/lib/services/app'
import { policyContextOf } from '@/lib/services/save/policy-context'

/** The keys in which sources name their topics, or the start of them. */
const TOPIC_KEYS = ['topics', 'topic', 'kafka.topic', 'topic.prefix', 'database.server.name']
const MAX_CANDIDATES = 50

/** What the sources that write a topic put into it, by their converters. Undefined if no source's config tells. */
export function writtenInto(
  app: App,
  { settings }: ClusterRuntime,
  topic: string,
): Pick<TopicContents, RecordPart | 'sources'> | undefined {
  const reports = (cluster: string, name: string): boolean =>
    activityOf(app.status, cluster, name)?.topics?.includes(topic) ?? false
  const mentions = (value: string | undefined): boolean =>
    Boolean(value) && (topic.startsWith(value!.trim()) || value!.includes(topic))

  // Working out a config's topics is too slow to do for every connector.
  const candidates = app.views
    .all()
    .filter(
      ({ connector: { cluster, name, config }, group }) =>
        group.facets.direction === 'source' &&
        (TOPIC_KEYS.some((key) => mentions(config[key])) || reports(cluster, name)),
    )
    .slice(0, MAX_CANDIDATES)
  const sources = candidates.flatMap(({ connector: { cluster, name, team, config } }) => {
    const own = app.clusters.get(cluster)
    if (!own || own.settings.kafka !== settings.kafka || topicsRevealValues(config) || !writtenBy(config, 'value'))
      return []
    const subject = policyInput(policyContextOf(app, own), { name, team, config, secretKeys: new Set() })
    const seen = reports(cluster, name) || topicUsageOf(subject).mayWrite ? [topic] : []
    return recordTopics(subject, seen).topics.includes(topic) ? [{ name, config }] : []
  })
  if (sources.length === 0) return undefined
  const written = (part: RecordPart) => distinct(sources.flatMap(({ config }) => writtenBy(config, part) ?? []))
  return { key: written('key'), value: written('value'), sources: sources.map(({ name }) => name) }
}
