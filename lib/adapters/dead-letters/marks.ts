import type { DealtWith } from '@/lib/adapters/records/dealt-with'
import { FORMAT } from '@/lib/adapters/records/revision'
import { groupBy } from '@/lib/base/group-by'
import { includes, union, without, type OffsetRange } from '@/lib/domain/dead-letters/offset-ranges'
import type { DeadLetterEntry } from './entry'
import type { TopicIndex } from './topic-index'

/** This many fit into one record, and are more than the entries of an index can need. */
const MAX_RANGES = 10_000

/** Offsets of a dead-letter topic, by partition. */
export type TopicRanges = Map<number, OffsetRange[]>

export const isMarked = (
  marks: TopicRanges,
  { partition, offset }: Pick<DeadLetterEntry, 'partition' | 'offset'>,
): boolean => includes(marks.get(partition) ?? [], offset)

/** The offsets of these entries, added to `all`. */
export function rangesOf(entries: DeadLetterEntry[], all: TopicRanges = new Map()): TopicRanges {
  const copies = groupBy(entries, ({ partition }) => partition)
  const ranges = new Map(all)
  for (const [partition, own] of copies)
    ranges.set(
      partition,
      union(
        all.get(partition) ?? [],
        own.map(({ offset }) => [offset, offset + 1]),
      ),
    )
  return ranges
}

/** The stored marks, unless they were made on an earlier topic of this name. Read them before the index's bounds. */
export function marksIn({ bounds, entries }: TopicIndex, stored: DealtWith | undefined): TopicRanges {
  if (!stored || !bounds || (stored.topicId && bounds.id && stored.topicId !== bounds.id)) return new Map()
  const ends = new Map(bounds.partitions.map(({ partition, end }) => [partition, end]))
  const lasts = new Map(stored.partitions.map(({ partition, last }) => [partition, last]))
  const isOther = ({ partition, offset, timestamp }: DeadLetterEntry): boolean =>
    lasts.get(partition)?.offset === offset && lasts.get(partition)?.timestamp !== timestamp
  if (stored.partitions.some(({ partition, end }) => (ends.get(partition) ?? -1) < end) || entries.some(isOther))
    return new Map()
  return new Map(stored.partitions.map(({ partition, ranges }) => [partition, ranges]))
}

/** The record to store once these offsets are marked, or no longer are. It forgets what retention has removed. */
export function changedMarks(
  index: TopicIndex,
  marks: TopicRanges,
  change: TopicRanges,
  dealtWith: boolean,
): DealtWith {
  const { id, partitions } = index.bounds!
  const lasts = new Map(index.entries.map(({ partition, offset, timestamp }) => [partition, { offset, timestamp }]))
  const changed = partitions.map(({ partition, start, end }) => {
    const all = (dealtWith ? union : without)(marks.get(partition) ?? [], change.get(partition) ?? [])
    const ranges = without(all, [
      [0, start],
      [end, Infinity],
    ]).slice(-Math.ceil(MAX_RANGES / partitions.filter((each) => each.end > each.start).length))
    return { partition, ranges, end, last: lasts.get(partition) }
  })
  return { format: FORMAT, topicId: id ?? undefined, partitions: changed.filter(({ ranges }) => ranges.length > 0) }
}
