import type { Letter } from '@/lib/adapters/dead-letters/tally'
import { seenOf } from '@/lib/adapters/records/status'
import { Problem } from '@/lib/base/problem'
import type { DeadLetter } from '@/lib/contract/schemas/dead-letters'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import { readTally, requireSink } from './sink'
import { viewLetters } from './view'

/** Connect throws this right after it has written the dead letter, and for no other failure. */
const STOPPED_BY_RECORD = 'Tolerance exceeded in error handler'

/**
 * For each task that a record has stopped, that record. It is the last that the task wrote, provided that it failed in
 * the way that the task did, and that the sink has not moved past it.
 */
export async function listStoppingRecords(app: App, caller: Caller, connectorKey: ConnectorKey): Promise<DeadLetter[]> {
  const sink = requireSink(app, connectorKey)
  const stopped = (seenOf(app.status, sink.cluster, sink.name)?.tasks ?? []).flatMap(({ id, failure }) => {
    const trace = failure?.sealed && app.keyring.openNote(connectorKey, failure.sealed)
    return trace && trace.includes(STOPPED_BY_RECORD) ? { id, kind: failure.summary } : []
  })
  if (stopped.length === 0) return []
  const tally = await readTally(app, sink)
  if (tally instanceof Problem) return []

  const { index, letters } = tally
  const byLatest = new Map(letters.map((letter) => [letter.latest, letter]))
  const found = stopped.flatMap(({ id, kind }): Letter | [] => {
    // Records keep their original timestamps, so nothing orders those of different partitions.
    const own = index.entriesOf(sink.name).filter(({ task }) => task === id)
    const lasts = [...new Map(own.map((entry) => [entry.partition, entry])).values()]
    const fitting = lasts
      .flatMap((entry) => byLatest.get(entry) ?? [])
      .filter(({ latest, progress }) => latest.kind === kind && progress !== 'passed')
    return fitting.length === 1 ? fitting[0]! : []
  })
  return [...(await viewLetters(app, caller, sink, index, found)).values()]
}
