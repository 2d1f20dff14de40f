import { isSink } from '@/lib/adapters/lag/sinks'
import { subscriptionOf } from '@/lib/adapters/lag/subscription'
import type { OffsetPlan } from '@/lib/adapters/records/offsets'
import { invalid, notAttempted } from '@/lib/base/problem'
import type { Connector } from '@/lib/domain/connector/view'
import { sinkOffset, type Offset } from '@/lib/domain/offsets/offsets'
import { rangeErrors } from '@/lib/domain/offsets/ranges'
import { clusterOf, type App } from '@/lib/services/app'
import { isStoreError } from '@/prisma-free-state/errors'
import type { OffsetReader } from '@/prisma-free-state/types'
import type { Ranges } from './cache'

/** Connect takes any offset for a sink. Its consumer then finds it out of range, and starts the partition anew. */

export const NO_RANGES: Ranges = { ranges: [], rangesProblem: null }

export const hasOwnBrokers = ({ config }: Connector): boolean => !!config['consumer.override.bootstrap.servers']?.trim()

const topicsOf = (offsets: Offset[]): string[] => offsets.flatMap((each) => sinkOffset(each)?.topic ?? [])

/** Resolves to undefined if Kafka does not answer. */
async function askKafka<Result>(
  app: App,
  { cluster }: Connector,
  ask: (offsetReader: OffsetReader) => Promise<Result>,
): Promise<Result | undefined> {
  const offsetReader = app.storeOf(clusterOf(app, cluster).settings.kafka).offsetReader()
  try {
    return await ask(offsetReader)
  } catch (error) {
    if (!isStoreError(error, 'unavailable')) throw error
    return undefined
  } finally {
    await offsetReader.stop()
  }
}

/** Every partition of the topics that a sink reads, or has an offset for. */
export async function readRanges(app: App, sink: Connector, offsets: Offset[]): Promise<Ranges> {
  const unchecked = 'so offsets there are not checked against their partitions'
  if (hasOwnBrokers(sink)) return { ranges: [], rangesProblem: `It reads from brokers of its own, ${unchecked}.` }
  const subscription = subscriptionOf(sink.name, sink.config)
  const read = await askKafka(app, sink, async (offsetReader): Promise<Ranges> => {
    const named = subscription.topics(subscription.byPattern ? await offsetReader.topics() : []) ?? []
    // A reference or a hidden value is no topic's name.
    const topics = [...new Set([...named.filter((topic) => /^[\w.-]+$/.test(topic)), ...topicsOf(offsets)])]
    const ranges = await offsetReader.ranges(topics)
    const described = new Set(ranges.map(({ topic }) => topic))
    const missing = topics.filter((topic) => !described.has(topic))
    const problem = `Kafka does not have ${missing.join(', ')}, or does not describe it to Patchbay, ${unchecked}.`
    return { ranges, rangesProblem: missing.length > 0 ? problem : null }
  })
  return read ?? { ranges: [], rangesProblem: 'Kafka did not say where the partitions start and end.' }
}

/** Refuses a plan that would put a sink outside one of its partitions, as they are now. */
export async function requireInRange(app: App, connector: Connector, { kind, changes }: OffsetPlan): Promise<void> {
  const sink = kind === 'sink' || isSink(clusterOf(app, connector.cluster), connector.config)
  const topics = [...new Set(topicsOf(changes.filter(({ offset }) => offset !== null)))]
  if (!sink || topics.length === 0 || hasOwnBrokers(connector)) return
  const ranges = await askKafka(app, connector, (offsetReader) => offsetReader.ranges(topics))
  const errors = ranges && rangeErrors(changes, ranges)
  if (!errors) throw notAttempted('Kafka did not say where the partitions start and end, so nothing was changed.')
  if (errors.length > 0) throw invalid(errors)
}
