import type { ClusterRuntime } from '@/lib/adapters/runtime'
import {
  deadLetterNames,
  deadLetterTopicOf,
  patternsOf,
  suggestDeadLetterTopic,
} from '@/lib/domain/catalog/dead-letter-topic'
import { withDeadLetterTopic } from '@/lib/domain/catalog/error-handling'
import type { Config } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import { clusterOf, type App } from '@/lib/services/app'

type Sink = Pick<Connector, 'cluster' | 'name' | 'team' | 'config'>

const shareKafka = (a: ClusterRuntime | undefined, b: ClusterRuntime): boolean => a?.settings.kafka === b.settings.kafka

function prefixesOf(app: App, { cluster, team }: Sink): string[] {
  return team === null ? [''] : (clusterOf(app, cluster).rights.teams.get(team)?.topicPrefixes ?? [])
}

/** The `topics.regex` of every sink that reads from this cluster's Kafka. */
export function sinkPatterns(app: App, cluster: ClusterRuntime): string[] {
  const near = app.views.all().filter(({ connector }) => shareKafka(app.clusters.get(connector.cluster), cluster))
  return patternsOf(near.map(({ connector }) => connector.config))
}

/** A free name for a sink's dead-letter topic, or ''. */
export function suggestTopic(app: App, sink: Sink): string {
  const cluster = clusterOf(app, sink.cluster)
  const patterns = sinkPatterns(app, cluster)
  const suggest = (name: string): string => suggestDeadLetterTopic(name, prefixesOf(app, sink), sink.config, patterns)
  const topic = suggest(sink.name)
  // The headers name only the connector, so they cannot tell it from its namesake on another Connect cluster.
  const isTaken = app.views
    .all()
    .some(
      ({ connector }) =>
        connector.name === sink.name &&
        connector.cluster !== sink.cluster &&
        shareKafka(app.clusters.get(connector.cluster), cluster) &&
        deadLetterTopicOf(connector.config) === topic,
    )
  return isTaken ? suggest(`${sink.name}.${sink.cluster}`) : topic
}

/** Whether the topic is named after the sink, rather than chosen by a person, who may mean several sinks to share it. */
export function hasSuggestedTopic(app: App, sink: Sink): boolean {
  const names = [sink.name, `${sink.name}.${sink.cluster}`]
  return names.some((name) => deadLetterNames(name, prefixesOf(app, sink)).includes(deadLetterTopicOf(sink.config)))
}

/** The config of a copy under another name or on another cluster, with a dead-letter topic of its own. */
export function withOwnTopic(app: App, original: Sink, copy: Sink): Config {
  const topic = hasSuggestedTopic(app, original) && suggestTopic(app, copy)
  // To share the original's topic is better than to have none.
  return topic ? withDeadLetterTopic(copy.config, topic) : copy.config
}
