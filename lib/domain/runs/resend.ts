import { recognise } from '@/lib/domain/catalog/catalog'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import { aliasesOf, asSinkRun, ChainBuilder, RUN_HEADER, topicHeader, type RunNames } from './run-config'

/** A resend is a copy of the sink that reads copies of its dead letters, between two markers that it always fails on. */

/** Its value holds the dead letter's id: its place in the dead-letter topic, as `partition-offset`. */
export const LETTER_HEADER = `${RUN_HEADER}letter`
/** The sink's own header converter reads it, and JsonConverter takes nothing else, with schemas on or off. */
export const letterHeaderValue = (id: string): string => JSON.stringify({ schema: null, payload: id })
export const letterIdIn = (value: string | undefined | null): string | undefined => /\d+-\d+/.exec(value ?? '')?.[0]
export const MARKER_HEADER = `${RUN_HEADER}marker`

export const MAX_POLL_RECORDS = 'consumer.override.max.poll.records'

/**
 * Connect only logs a dead letter that Kafka refuses for its size, and the record would then pass for delivered. A dead
 * letter holds the record, and a message and a trace that may quote it once for each cause.
 */
export const MAX_RESENT_BYTES = 100_000

/**
 * MongoDB's sink fails on a topic that it does not subscribe to. So each record ends in a made-up topic that matches the
 * copy's pattern, and that has the collection and the overrides of the real one.
 */
function forMongoDb(config: Config, { input }: RunNames, topics: string[]): Config {
  const { topics: _input, ...rest } = config
  const literal = (name: string): string => name.replaceAll('.', '\\.')
  const chain = new ChainBuilder({ ...rest, 'topics.regex': `${literal(input)}(\\.\\d+)?` })
  for (const alias of aliasesOf(config)) chain.keep(alias)
  const overrides = topics.flatMap((topic, index) => {
    chain.add('RegexRouter', { regex: literal(topic), replacement: `${input}.${index}` })
    const [real, own] = [`topic.override.${topic}.`, `topic.override.${input}.${index}.`]
    const given = Object.entries(config).filter(([key]) => key.startsWith(real))
    return [
      [`${own}collection`, config.collection?.trim() || topic],
      ...given.map(([key, value]) => [own + key.slice(real.length), value]),
    ]
  })
  return { ...chain.build(), ...Object.fromEntries(overrides) }
}

export function resendConfig(config: Config, names: RunNames, topics: string[]): Config {
  // A sink that limits its polls is slow at failing. One record at a time lets it stop soon after an outage shows.
  // The JDBC sink's commit then shows which row its database has rejected.
  const pollsOneRecord = config[MAX_POLL_RECORDS] || recognise(config)?.card.id === 'debezium-jdbc-sink'
  const chain = new ChainBuilder({
    ...asSinkRun(config, names),
    ...(pollsOneRecord && { [MAX_POLL_RECORDS]: '1' }),
  })
  chain.fail('patchbayMarker', chain.having(MARKER_HEADER))
  chain.restoreTopics(topics)
  chain.add('DropHeaders', { headers: [LETTER_HEADER, ...topics.map((_, index) => topicHeader(index))].join() })
  for (const alias of aliasesOf(config)) chain.keep(alias)
  // Google's plugin awaits only what it has published under the name of a topic that it reads, before it commits.
  if (connectorClass(config).endsWith('CloudPubSubSinkConnector'))
    chain.add('RegexRouter', { regex: '.*', replacement: names.input })
  return recognise(config)?.card.id === 'mongodb-sink' ? forMongoDb(chain.build(), names, topics) : chain.build()
}
