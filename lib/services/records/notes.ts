import { counted, figure } from '@/lib/base/text'
import type { RecordPage, RecordRange, SkippedBatch } from '@/prisma-free-state/types'

const MAX_LISTED = 5

const REASONS: Record<SkippedBatch['reason'], string> = {
  'too-large': 'their batch unpacks to more than 16 MiB',
  unreadable: 'their batch cannot be unpacked',
}

const listed = (notes: string[]): string[] =>
  notes.length > MAX_LISTED
    ? [...notes.slice(0, MAX_LISTED), `There are ${figure(notes.length - MAX_LISTED)} more of this kind.`]
    : notes

/** What a read has skipped or left out. `asked` are the ranges that it was given. */
export function readNotes(
  { skipped, covered, complete, partitionsLeftOut }: RecordPage,
  asked: RecordRange[],
): string[] {
  const starts = new Map(asked.map(({ topic, partition, from }) => [`${topic}/${partition}`, from]))
  const moved = covered.flatMap(({ topic, partition, start, end }) => {
    const from = starts.get(`${topic}/${partition}`)
    if (!from || (from >= start && from <= end)) return []
    const fact = from < start ? `now starts at offset ${start}` : `has no committed record from offset ${end} on`
    return `Partition ${partition} of ${topic} ${fact}, so offset ${from} is not in it.`
  })
  const skips = skipped.map(
    ({ topic, partition, from, to, reason }) =>
      `Offsets ${from} to ${to - 1} in partition ${partition} of ${topic} are skipped: ${REASONS[reason]}.`,
  )
  return [
    ...listed(skips),
    ...listed(moved),
    ...(complete
      ? []
      : ['The read ran out of time or bytes, so this page may lack records. The next page goes on with them.']),
    ...(partitionsLeftOut > 0
      ? [`${counted(partitionsLeftOut, 'partition')} had to be left out. Choose a topic or a partition to see others.`]
      : []),
  ]
}
