import { deflateRawSync, inflateRawSync } from 'node:zlib'
import { z } from 'zod'
import { groupBy } from '@/lib/base/group-by'
import { Problem } from '@/lib/base/problem'
import type { OffsetSpan, RecordRange } from '@/prisma-free-state/types'

const MAX_BYTES = 64 * 1024
const position = z.int().min(0)

/** A cursor holds positions and grants nothing: every read is authorised anew. So it is not signed. */
const cursorSchema = z.object({
  towards: z.enum(['older', 'newer']),
  topic: z.string().optional(),
  partition: position.optional(),
  /** For each topic, its first partition that was read, and the offsets of that one and the following ones. */
  offsets: z.array(z.tuple([z.string(), position, z.array(position)])),
})
export type Cursor = z.infer<typeof cursorSchema>
export type Selection = Pick<Cursor, 'topic' | 'partition'>

export function encodeCursor(
  towards: Cursor['towards'],
  { topic, partition }: Selection,
  covered: OffsetSpan[],
): string {
  const sorted = covered.toSorted((a, b) => a.partition - b.partition)
  const offsets = [...groupBy(sorted, (span) => span.topic)].map(([name, spans]): Cursor['offsets'][number] => [
    name,
    spans[0]!.partition,
    spans.map(({ from, to }) => (towards === 'older' ? from : to)),
  ])
  return deflateRawSync(JSON.stringify({ towards, topic, partition, offsets })).toString('base64url')
}

export function decodeCursor(text: string): Cursor {
  try {
    const json = inflateRawSync(Buffer.from(text, 'base64url'), { maxOutputLength: MAX_BYTES })
    return cursorSchema.parse(JSON.parse(json.toString()))
  } catch {
    throw new Problem('bad-request', "The cursor is not an earlier page's older or newer.")
  }
}

/** What lies beyond a cursor in these topics. A partition that it does not know is new, so all of it is newer. */
export function rangesBeyond({ towards, partition, offsets }: Cursor, topics: string[]): RecordRange[] {
  const beyond = (offset: number): Partial<OffsetSpan> => (towards === 'older' ? { to: offset } : { from: offset })
  const known = offsets
    .filter(([topic]) => topics.includes(topic))
    .flatMap(([topic, first, all]) =>
      all.map((offset, index) => ({ topic, partition: first + index, ...beyond(offset) })),
    )
  return [...topics.map((topic) => ({ topic, partition, ...beyond(0) })), ...known]
}
