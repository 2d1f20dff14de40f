import { changedMarks, isMarked, rangesOf, type TopicRanges } from '@/lib/adapters/dead-letters/marks'
import type { Letter, Tally } from '@/lib/adapters/dead-letters/tally'
import { dealtWithKey } from '@/lib/adapters/records/dealt-with'
import { eventMessage } from '@/lib/adapters/records/history'
import { counted } from '@/lib/base/text'
import type { Marking } from '@/lib/contract/schemas/dead-letters'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { sizeOf, without } from '@/lib/domain/dead-letters/offset-ranges'
import type { App } from '@/lib/services/app'
import { change, commitAll, requireOperable } from '@/lib/services/write/commit'
import { lettersNamed, rangesThrough } from './positions'
import { requireSink, requireTally } from './sink'

/** The dead letters that a marking names and, if it names all, the offsets that they lie in. */
function select({ index, letters }: Tally, { ids, through, cause }: Marking): { letters: Letter[]; all?: TopicRanges } {
  if (ids) return { letters: lettersNamed(letters, ids) }
  const all = rangesThrough(index, through!)
  const seen = letters.filter(({ copies, latest }) =>
    copies.some((copy) => copy.cause === latest.cause && isMarked(all, copy)),
  )
  return cause === undefined ? { letters: seen, all } : { letters: seen.filter(({ latest }) => latest.cause === cause) }
}

/** How many offsets that the index has not read would change. */
function unreadChanges({ index, marks }: Tally, all: TopicRanges | undefined, dealtWith: boolean): number {
  const sizes = index.bounds!.partitions.map((bounds) => {
    const named = without(index.unread(bounds), [[all?.get(bounds.partition)?.[0]?.[1] ?? 0, Infinity]])
    const open = sizeOf(without(named, marks.get(bounds.partition) ?? []))
    return dealtWith ? open : sizeOf(named) - open
  })
  return sizes.reduce((sum, size) => sum + size, 0)
}

/** Marks dead letters as dealt with, or takes the mark away. It changes no record, and so needs no review. */
export function markDeadLetters(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  marking: Marking,
): Promise<{ changed: number }> {
  const { dealtWith } = marking
  return change(app, connectorKey, async (current) => {
    const { team } = requireOperable(caller, current)
    const tally = await requireTally(app, requireSink(app, connectorKey))
    const { index, marks, stored } = tally
    const { letters, all } = select(tally, marking)
    const unread = unreadChanges(tally, all, dealtWith)
    const changed = letters.filter((letter) => letter.dealtWith !== dealtWith).length + unread
    if (changed === 0) return { changed }

    const key = dealtWithKey(connectorKey, index.topic)
    const next = {
      ...changedMarks(
        index,
        marks,
        rangesOf(
          letters.flatMap(({ copies }) => copies),
          all,
        ),
        dealtWith,
      ),
      setAside: stored?.setAside,
    }
    const what = `${unread > 0 ? 'Up to ' : ''}${counted(changed, 'dead letter')} in ${index.topic}.`
    const event = {
      ...connectorKey,
      team,
      action: dealtWith ? 'mark-dead-letters' : 'unmark-dead-letters',
      actor: caller,
      comment: [what, marking.comment].filter(Boolean).join(' '),
    }
    const messages = [
      {
        topic: app.topics.control,
        key,
        value: next.partitions.length > 0 || next.setAside ? JSON.stringify(next) : null,
      },
      eventMessage(app.topics.history, event),
    ]
    await commitAll(app, [{ current, messages, holds: () => app.control.get(key)?.value === stored }])
    return { changed }
  })
}
