import { byKey } from '@/lib/base/by-key'
import { keyWords } from '@/lib/domain/secrets/secrets'

/**
 * What a config key has to do with Kafka's topics:
 * - `main` and `prefix`: where a source's records go, before its transforms.
 * - `beside`: a topic that the connector writes with a producer of its own.
 * - `emitted`: a further topic that a source gives records for, so that its transforms apply.
 * - `heartbeat-prefix`, `signals` and `subscription`: Debezium's two, and a sink's pattern.
 * - `unknown`: its name says that it holds a topic, and we do not know what the plugin does with it.
 * - `unknown-for-sources`: likewise, but in a sink it only picks among the topics that the sink reads.
 */
export type TopicRole =
  | 'main'
  | 'prefix'
  | 'beside'
  | 'emitted'
  | 'heartbeat-prefix'
  | 'signals'
  | 'subscription'
  | 'unknown'
  | 'unknown-for-sources'
  | 'none'

const KNOWN: [TopicRole, RegExp][] = [
  ['signals', /^signal\.kafka\.topic$/],
  ['subscription', /^topics\.regex$/],
  ['heartbeat-prefix', /^(topic\.heartbeat|heartbeat\.topics)\.prefix$/],
  [
    'beside',
    /^(?!camel\.|transforms\.).{0,100}(history|dead\.?letter|dlq|reporter|offsets\.storage).{0,40}\.topic(\.name)?$|^(iceberg\.control|confluent|camel\.idempotency\.kafka)\.topic$/,
  ],
  [
    'emitted',
    /^(?!camel\.|transforms\.).{0,100}(errors?|success|heartbeat|notification).{0,40}\.topic(\.name)?$|^topic\.heartbeat\.name$|^(redo\.log\.(corruption\.topic|topic\.name)|couchbase\.(black\.hole|initial\.offset)\.topic)$/,
  ],
  ['main', /^(topics?|topic\.name|(output|target|destination)\.topic|(\w+\.)?kafka\.topics?(\.name)?)$/],
  ['prefix', /^(topic\.prefix|kafka\.topic\.prefix|database\.server\.name)$/],
]

/** These are tested on a key's words, as in `reply.topic.name` for `replyTopicName`. */
const NAMES = /topics?(\.?(names?|id|prefix|format|template|pattern|rename|override))*$|topic\.names?\.[^.]+$/
const PICKS = /topics?(\.?(names?|regexp?|list|(white|allow)list|include|map(per|pings?)?|patterns))+$/
/** MQTT, JMS, Pub/Sub and others have topics too, and Camel's keys are those of its components. */
const OTHER_SYSTEM =
  /^camel\.|(^|\.)(cps|pub\.?sub(lite)?|mqtt|jms|mq|(active|rabbit|rocket)\.?mq|amqp|sns|sol|solace|pulsar|nats|service\.?bus|salesforce|zulip)\./
/** The keys of routers, which `route` follows. */
const ROUTING = /^transforms\..*topic\.(regex|format)$/

export const topicRole = byKey((key): TopicRole => {
  const known = KNOWN.find(([, pattern]) => pattern.test(key))
  if (known) return known[0]
  const words = keyWords(key)
  if ((OTHER_SYSTEM.test(words) && !/kafka\.?topic/.test(words)) || ROUTING.test(key)) return 'none'
  return NAMES.test(words) ? 'unknown' : PICKS.test(words) ? 'unknown-for-sources' : 'none'
})

/** Whether policy knows what a plugin does with the topics in this key. */
export const isTopicKey = (key: string): boolean => !/^(none|unknown)/.test(topicRole(key))

/** Plugins' default topics for their own bookkeeping, which pass whether or not the config spells them out. */
export const DEFAULT_TOPICS: ReadonlyMap<string, string> = new Map([
  ['iceberg.control.topic', 'control-iceberg'],
  ['confluent.topic', '_confluent-command'],
  ['heartbeat.topic.name', '__mongodb_heartbeats'],
  ['topic.heartbeat.prefix', '__debezium-heartbeat'],
  ['heartbeat.topics.prefix', '__debezium-heartbeat'],
])

/** Neo4j's source has the topic in the key itself. */
export const topicInKey = (key: string): string | undefined => /^neo4j\.cdc\.topic\.(.+)\.patterns(\.|$)/.exec(key)?.[1]
