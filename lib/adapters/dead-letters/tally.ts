import type { DealtWith } from '@/lib/adapters/records/dealt-with'
import { groupBy } from '@/lib/base/group-by'
import type { DeadLetter } from '@/lib/contract/schemas/dead-letters'
import type { SinkLag } from '@/lib/contract/schemas/lag'
import { hasErrorHeaders, skipsErrors } from '@/lib/domain/catalog/error-handling'
import type { Config } from '@/lib/domain/connector/config'
import type { DeadLetterCount } from '@/lib/domain/dead-letters/describe-count'
import { describePosition, SKIPPED_STAGE } from '@/lib/domain/dead-letters/failure'
import { sizeOf, without } from '@/lib/domain/dead-letters/offset-ranges'
import type { DeadLetterEntry } from './entry'
import { isMarked, marksIn, type TopicRanges } from './marks'
import type { TopicBounds, TopicIndex } from './topic-index'

/** One record that a sink failed on, however often Connect has written it. */
export interface Letter {
  /** The oldest first. */
  copies: DeadLetterEntry[]
  latest: DeadLetterEntry
  dealtWith: boolean
  progress: DeadLetter['progress']
}

export interface SinkFacts {
  name: string
  config: Config
  /** The configs of the other sinks with this dead-letter topic. */
  sharers: Config[]
  lag: SinkLag | undefined
}

/** One sink's part of a dead-letter topic. */
export interface Tally {
  index: TopicIndex
  /** What was counted. The index moves on. */
  bounds: TopicBounds
  /** The control topic's record, from which `marks` comes. */
  stored: DealtWith | undefined
  marks: TopicRanges
  /** By their first copy, the oldest first. */
  letters: Letter[]
  /** Whether records that name no connector count as this sink's. */
  ownsUnnamed: boolean
  /** The offsets that the index has not read. */
  unread: { open: number; dealtWith: number }
  upperBound: boolean
}

export function tallyOf(
  index: TopicIndex,
  stored: DealtWith | undefined,
  { name, config, sharers, lag }: SinkFacts,
): Tally {
  const marks = marksIn(index, stored)
  // Without headers, a record is any sink's that writes none. If all do, it is from before they did.
  const ownsUnnamed = !hasErrorHeaders(config) || sharers.every(hasErrorHeaders)
  const unnamed = ownsUnnamed ? index.entriesOf(null) : []
  const commits = new Map(
    lag?.partitions.map(({ topic, partition, committed }) => [`${topic}/${partition}`, committed]),
  )

  const setAside = new Set(stored?.setAside?.map(describePosition))

  function progressOf(copies: DeadLetterEntry[]): Letter['progress'] {
    const { origin } = copies[0]!
    const committed = origin ? commits.get(`${origin.topic}/${origin.partition}`) : undefined
    const movedPast =
      copies.some(({ stage }) => stage === SKIPPED_STAGE) || (origin && setAside.has(describePosition(origin)))
    if (skipsErrors(config) || movedPast) return 'skipped'
    if (committed === undefined) return null
    return committed !== null && committed > origin!.offset ? 'passed' : 'waiting'
  }
  const groups = groupBy([...unnamed, ...index.entriesOf(name)], ({ identity }) => identity)
  const letters = [...(index.readable ? groups.values() : [])].map((copies): Letter => {
    const latest = copies.at(-1)!
    // A restart writes a marked record again, which is no news unless it now fails in another way.
    const dealtWith = copies.some((copy) => copy.cause === latest.cause && isMarked(marks, copy))
    return { copies, latest, dealtWith, progress: progressOf(copies) }
  })

  const unread = { open: 0, dealtWith: 0 }
  for (const bounds of index.bounds?.partitions ?? []) {
    const ranges = index.unread(bounds)
    const open = sizeOf(without(ranges, marks.get(bounds.partition) ?? []))
    unread.open += open
    unread.dealtWith += sizeOf(ranges) - open
  }
  // Nothing tells the repeats of an unnamed record apart, or whose it is.
  const isDoubtful = sharers.length > 0 || !skipsErrors(config)
  const upperBound = !index.readable || (isDoubtful && unnamed.some((entry) => !isMarked(marks, entry)))
  return { index, bounds: index.bounds!, stored, marks, letters, ownsUnnamed, unread, upperBound }
}

/** Null if the part that was read has none, and the rest may have some. */
export function countOf({ index, letters, unread, upperBound }: Tally): DeadLetterCount | null {
  const open = letters.filter(({ dealtWith }) => !dealtWith)
  const having = (wanted: Letter['progress']): number => open.filter(({ progress }) => progress === wanted).length
  const partial = index.readable && unread.open > 0
  if (partial && open.length === 0) return null
  const count = index.readable ? open.length : unread.open
  return { count, upperBound, partial, waiting: having('waiting'), passed: having('passed') }
}
