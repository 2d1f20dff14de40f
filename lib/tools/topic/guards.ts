import { topicNames } from '@/lib/adapters/records/topics'
import type { Settings } from '@/lib/adapters/settings/schema'
import type { Scan, TopicAdmin, TopicDescription } from '@/prisma-free-state/types'
import { refusal } from './errors'

/** The topic as it is, if it exists and may be migrated. */
export async function requireMigratable(
  store: TopicAdmin,
  settings: Settings,
  topic: string,
): Promise<TopicDescription> {
  if (topic === topicNames(settings).history) {
    throw refusal(
      'protected',
      `${topic} is Patchbay's history: compaction would keep only each connector's last event.`,
    )
  }
  // Kafka flags only some of its own, and has more with every release.
  const found = topic.startsWith('__') ? 'reserved' : await store.describeTopic(topic)
  if (!found) throw refusal('usage', `There is no topic ${topic}.`)
  if (found === 'reserved' || found.internal) throw refusal('protected', `${topic} is one of Kafka's internal topics.`)
  return found
}

export const describeBlock = ({ blocked }: Scan): string =>
  `An open transaction hides the end of the topic: ${blocked
    .map(({ partition, offset }) => `partition ${partition} from offset ${offset}`)
    .join(', ')}.`

/** Refuses an incomplete scan, whose hidden part could hold a record without a key, or a key's latest value. */
export function requireWhole(scan: Scan): void {
  if (scan.blocked.length === 0) return
  throw refusal('undecided', `${describeBlock(scan)} Try again once its producer has ended it, or it has timed out.`)
}

/** Whether nothing was written between two descriptions. */
export function sameEnds(before: TopicDescription, after: TopicDescription | undefined): boolean {
  const ends = (of?: TopicDescription): string | undefined => of?.partitions.map((each) => each.highWatermark).join()
  return ends(before) === ends(after)
}
