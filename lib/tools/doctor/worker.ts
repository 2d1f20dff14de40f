import { HEARTBEAT_STALE_MS, type Heartbeat } from '@/lib/adapters/records/status'
import { duration } from '@/lib/base/text'
import { findingsFor, clipped, type Finding, type CommandArgs } from './finding'

/** This is longer than a checkup lasts, since `now` is the checkup's start. */
const CLOCKS_APART_MS = 60_000

/** `connectAnswers` is the doctor's own view. If neither reaches Connect, only Connect's check reports it. */
export function checkWorker(
  cluster: string,
  beat: Heartbeat | undefined,
  { now, connectAnswers }: { now: number; connectAnswers: boolean },
  { file }: CommandArgs,
): Finding {
  const { ok, warning, danger } = findingsFor('worker', `Worker ${cluster}`)
  const absent = {
    risk: 'Saved changes are not applied, and failed connectors are neither restarted nor reported.',
    cure: 'Start a worker, or read the log of the one that runs.',
    command: `patchbay serve --config ${file}`,
  }
  if (!beat) return warning('No worker has led this cluster yet.', absent)
  const worker = clipped(beat.worker)
  const age = now - beat.at
  if (age > HEARTBEAT_STALE_MS) return danger(`The last heartbeat, from ${worker}, is ${duration(age)} old.`, absent)
  if (age < -CLOCKS_APART_MS) {
    return warning(`The heartbeat of ${worker} lies ${duration(-age)} in the future.`, {
      risk: 'With clocks apart, a dead worker looks alive, or a live one dead.',
      cure: 'Synchronise the clocks of the machines that run Patchbay.',
    })
  }
  if (beat.connect === 'unreachable' && connectAnswers) {
    return warning(`${worker} leads, but cannot use Connect. ${clipped(beat.reason ?? '')}`.trim(), {
      risk: 'While that lasts, saved changes are not applied.',
      cure: "Connect answers the doctor, so look at the worker's own settings and network.",
    })
  }
  return ok(`${worker} leads, and its heartbeat is recent.`)
}
