import type { DeadLetterEntry } from '@/lib/adapters/dead-letters/entry'
import type { TopicRanges } from '@/lib/adapters/dead-letters/marks'
import type { Letter, Tally } from '@/lib/adapters/dead-letters/tally'
import type { TopicIndex } from '@/lib/adapters/dead-letters/topic-index'
import { invalid, Problem } from '@/lib/base/problem'

/** How the API names places in a dead-letter topic. */

export const positionId = ({ partition, offset }: Pick<DeadLetterEntry, 'partition' | 'offset'>): string =>
  `${partition}-${offset}`

/** The place of its first copy, so that it stays the same over restarts. */
export const idOf = ({ copies }: Letter): string => positionId(copies[0]!)

/** The place of any copy names a dead letter, since retention may have removed the first. */
export const byId = (letters: Letter[]): Map<string, Letter> =>
  new Map(letters.flatMap((letter) => letter.copies.map((copy) => [positionId(copy), letter])))

export function lettersNamed(letters: Letter[], ids: string[]): Letter[] {
  const known = byId(letters)
  const unknown = ids.find((id) => !known.has(id))
  if (unknown !== undefined) throw invalid([{ key: 'ids', message: `This sink has no dead letter "${unknown}".` }])
  return [...new Set(ids.map((id) => known.get(id)!))]
}

/** Names everything that was counted. */
export function throughOf({ index, bounds }: Tally): string {
  const ends = bounds.partitions.map(({ partition, end }) => positionId({ partition, offset: end }))
  return [index.topic, bounds.id ?? '', ends.join()].join(':')
}

export function rangesThrough({ topic, bounds }: TopicIndex, through: string): TopicRanges {
  const [, named, id, list] = /^([\w.-]+):([^:]*):([\d,-]*)$/.exec(through) ?? []
  const ends = (list ? list.split(',') : []).map((each) => each.split('-').map(Number))
  if (named === undefined || !ends.every((pair) => pair.length === 2 && pair.every(Number.isSafeInteger)))
    throw new Problem('bad-request', 'through: Give it as the list of dead letters gave it.')
  const now = new Map(bounds!.partitions.map(({ partition, end }) => [partition, end]))
  if (
    named !== topic ||
    id !== (bounds!.id ?? '') ||
    ends.some(([partition, end]) => end! > (now.get(partition!) ?? -1))
  )
    throw new Problem('conflict', 'The dead-letter topic is no longer the one that was listed. List it again.')
  return new Map(ends.map(([partition, end]) => [partition!, [[0, end!]]]))
}
