import type { Letter, Tally } from '@/lib/adapters/dead-letters/tally'
import { seenOf } from '@/lib/adapters/records/status'
import { Problem } from '@/lib/base/problem'
import type { DeadLetter } from '@/lib/contract/schemas/dead-letters'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import { isRejectedRow } from '@/lib/domain/failures/hints'
import { withheldCause } from '@/lib/domain/failures/withhold-records'
import type { App } from '@/lib/services/app'
import { readTally, requireSink } from './sink'
import { viewLetters } from './view'

/** Connect throws this right after it has written the dead letter, and for no other failure. */
const STOPPED_BY_RECORD = 'Tolerance exceeded in error handler'

function failedTasks(app: App, sink: Connector): { id: number; kind: string; trace: string }[] {
  return (seenOf(app.status, sink.cluster, sink.name)?.tasks ?? []).flatMap(({ id, failure }) => {
    const trace = failure?.sealed && app.keyring.openNote(sink, failure.sealed)
    return trace ? { id, kind: failure.summary, trace } : []
  })
}

/** Why its database has rejected a row, if so. The plugin then names no record, and writes no dead letter. */
export function rejectionOf(app: App, sink: Connector): string | undefined {
  const trace = failedTasks(app, sink).find((task) => isRejectedRow(task.trace))?.trace
  return trace && withheldCause(trace)
}

/** The tasks that a record has stopped, each with the kind of its failure. */
export const stoppedTasks = (app: App, sink: Connector): { id: number; kind: string }[] =>
  failedTasks(app, sink).filter(({ trace }) => trace.includes(STOPPED_BY_RECORD))

/**
 * For each of those tasks, its record. It is the last that the task wrote, provided that it failed in the way that the
 * task did, and that the sink has not moved past it.
 */
export function stoppingLetters(app: App, sink: Connector, { index, letters }: Tally): Letter[] {
  const byCopy = new Map(letters.flatMap((letter) => letter.copies.map((copy) => [copy, letter])))
  return stoppedTasks(app, sink).flatMap(({ id, kind }): Letter | [] => {
    // Records keep their original timestamps, so nothing orders those of different partitions.
    const own = index.entriesOf(sink.name).filter(({ task }) => task === id)
    const lasts = [...new Map(own.map((entry) => [entry.partition, entry])).values()]
    const fitting = lasts
      .flatMap((entry) => byCopy.get(entry) ?? [])
      .filter(({ latest, progress }) => latest.kind === kind && progress !== 'passed')
    return fitting.length === 1 ? fitting[0]! : []
  })
}

export async function listStoppingRecords(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
): Promise<{ items: DeadLetter[]; unread?: true }> {
  const sink = requireSink(app, connectorKey)
  if (stoppedTasks(app, sink).length === 0) return rejectionOf(app, sink) ? { items: [], unread: true } : { items: [] }
  const tally = await readTally(app, sink)
  if (tally instanceof Problem) return { items: [] }
  if (!tally.index.readable) return { items: [], unread: true }
  return { items: [...(await viewLetters(app, caller, sink, tally.index, stoppingLetters(app, sink, tally))).values()] }
}
