import { subscriptionOf } from '@/lib/adapters/lag/subscription'
import { within } from '@/lib/base/time'
import type { SinkFormats } from '@/lib/contract/schemas/formats'
import { authorise } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { TopicContents } from '@/lib/domain/catalog/converters/contents'
import { registryConverters } from '@/lib/domain/catalog/converters/readers'
import type { Config } from '@/lib/domain/connector/config'
import { clusterOf, type App } from '@/lib/services/app'
import { topicsOf } from '@/lib/services/clusters/list-topics'
import { recordsOff, topicRefusal, type OwnedConnector } from '@/lib/services/records/access'
import { sampleTopic, unread } from './sample'
import { writtenInto } from './sources'

const MAX_TOPICS = 20
/** A pattern may match every topic, and policy is asked about each. */
const MAX_MATCHES = 500
const TOPIC_NAME = /^[\w.-]+$/
/** Longer than the wait for a schema registry. */
const FORM_MS = 5000

/**
 * What the topics of a sink's config hold, by their records or else by their sources. It tells formats only, and only
 * of topics that the team may read. The sink need not exist.
 */
export async function getSinkFormats(
  app: App,
  caller: Caller,
  sink: OwnedConnector,
  config: Config,
  ms = FORM_MS,
): Promise<SinkFormats> {
  const cluster = clusterOf(app, sink.cluster)
  authorise(caller, cluster.rights, 'edit', sink.team)
  const deadline = performance.now() + ms
  const subscription = subscriptionOf(sink.name, config)
  const listing = subscription.byPattern ? topicsOf(app.storeOf(cluster.settings.kafka)).catch(() => []) : undefined
  const known = (listing && (await within(listing, ms))) ?? []
  const named = subscription.problem ? [] : (subscription.topics(known) ?? []).filter((each) => TOPIC_NAME.test(each))
  const refusal = (topic: string): string | null => topicRefusal(app, caller, sink, topic)
  const topics = subscription.byPattern ? named.slice(0, MAX_MATCHES).filter((topic) => !refusal(topic)) : named

  async function contentsOf(topic: string): Promise<TopicContents> {
    const [refused, off] = [refusal(topic), recordsOff(cluster)]
    if (refused) return { topic, key: [], value: [], basis: 'none', sources: [], note: refused }
    const { read, ...sample } = off ? unread(off) : await sampleTopic(app, cluster, topic, deadline - performance.now())
    const written = read ? undefined : writtenInto(app, cluster, topic)
    return { topic, ...sample, basis: read ? 'records' : written ? 'source' : 'none', sources: [], ...written }
  }

  return {
    topics: await Promise.all(topics.slice(0, MAX_TOPICS).map(contentsOf)),
    topicsLeftOut: Math.max(0, topics.length - MAX_TOPICS),
    converters: registryConverters(cluster.settings.schemaRegistry, cluster.plugins.list ?? []),
  }
}
