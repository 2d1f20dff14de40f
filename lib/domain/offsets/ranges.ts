import type { FieldError } from '@/lib/base/problem'
import { naturalOrder } from '@/lib/base/text'
import { sinkOffset, type Offset, type OffsetsView } from './offsets'

type Range = OffsetsView['ranges'][number]

const labelOf = ({ topic, partition }: { topic: string; partition: string | number }): string =>
  `${topic}, partition ${partition}`

/**
 * What is wrong with a sink's new offsets. The end itself is valid: it is the next offset to be written. A topic that
 * has no ranges is not checked. Undefined if a partition that has to be checked gave no start or end.
 */
export function rangeErrors(changes: Offset[], ranges: Range[]): FieldError[] | undefined {
  const byLabel = new Map(ranges.map((range) => [labelOf(range), range]))
  const topics = new Set(ranges.map(({ topic }) => topic))
  const errors: FieldError[] = []
  for (const sink of changes.map(sinkOffset)) {
    if (!sink || sink.offset === null || !topics.has(sink.topic)) continue
    const key = labelOf(sink)
    const range = byLabel.get(key)
    if (!range) {
      errors.push({ key, message: 'The topic has no such partition.' })
      continue
    }
    const { start, end } = range
    if (start === null || end === null) return undefined
    const offset = BigInt(sink.offset)
    const side = offset > end ? 'past the end' : offset < start ? 'before the start' : undefined
    if (side) errors.push({ key, message: `${offset} is ${side} of the partition. Give ${start} to ${end}.` })
  }
  return errors
}

export type OffsetRow = OffsetsView['offsets'][number] & { range?: Range }

/** The connector's offsets and, with a null offset, each partition for which a sink has no commit yet. */
export function offsetRows({ kind, offsets, ranges }: OffsetsView): OffsetRow[] {
  if (kind === 'source') return offsets
  const rows = new Map<string, OffsetRow>(offsets.map((entry) => [labelOf(sinkOffset(entry)!), entry]))
  for (const range of ranges) {
    const id = labelOf(range)
    const partition = JSON.stringify({ kafka_topic: range.topic, kafka_partition: range.partition })
    rows.set(id, { ...(rows.get(id) ?? { id, partition, offset: null }), range })
  }
  return [...rows].sort(([a], [b]) => naturalOrder(a, b)).map(([, row]) => row)
}
