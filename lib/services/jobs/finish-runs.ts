import { changedMarks } from '@/lib/adapters/dead-letters/marks'
import { runOf, runsOn } from '@/lib/adapters/records/control'
import { dealtWithKey, type DealtWith } from '@/lib/adapters/records/dealt-with'
import { eventMessage } from '@/lib/adapters/records/history'
import { FORMAT } from '@/lib/adapters/records/revision'
import { runKey, type Run, type RunOf, type RunReport } from '@/lib/adapters/records/run'
import { runStatusOf } from '@/lib/adapters/records/status'
import { isLostRace, lostRace, Problem } from '@/lib/base/problem'
import { pause } from '@/lib/base/time'
import { RUN_KEPT_MINUTES } from '@/lib/contract/schemas/runs'
import { withDeadLetterTopic } from '@/lib/domain/catalog/error-handling'
import type { App } from '@/lib/services/app'
import { runMessage, type OrderedRun } from '@/lib/services/runs/stored'
import type { Message } from '@/prisma-free-state/types'

const EVERY_MS = 2000
const MAX_SET_ASIDE = 1000

async function write(app: App, run: Run, messages: Message[], holds = (): boolean => true): Promise<void> {
  await app.writer.write({
    locks: [`${run.cluster}/${run.name}`],
    check() {
      if (runOf(app.control, run.cluster, run.id) !== run || !holds()) throw lostRace()
    },
    messages,
  })
}

/** The marks that follow from a report, or undefined if they stay as they are. */
async function marksAfter(
  app: App,
  run: RunOf<'resend' | 'set-aside'>,
  report: RunReport,
  stored?: DealtWith,
): Promise<DealtWith | undefined> {
  if (report.setAside?.length) {
    const setAside = [...(stored?.setAside ?? []), ...report.setAside].slice(-MAX_SET_ASIDE)
    return { format: FORMAT, partitions: [], ...stored, setAside }
  }
  if (run.kind !== 'resend' || !report.delivered?.length) return undefined
  const tally = await app.deadLetters.read({ ...run, config: withDeadLetterTopic({}, run.deadLetterTopic) })
  if (typeof tally === 'string') throw new Problem('unavailable', tally)
  if (tally.bounds.id !== run.topicId) return undefined
  const delivered = new Map(report.delivered.map(({ partition, ranges }) => [partition, ranges]))
  return { ...changedMarks(tally.index, tally.marks, delivered, true), setAside: stored?.setAside }
}

/** Commits a run's result with its event and its marks, so that a delivered dead letter is never offered again. */
async function finish(app: App, run: OrderedRun, report: RunReport): Promise<void> {
  const { cluster, name, team, kind } = run
  const { outcome, message } = report
  const event = { cluster, name, team, action: `${kind}-ended`, actor: null, comment: message }
  const messages = [
    runMessage(app, { ...run, result: { outcome, message, at: Date.now() } }),
    eventMessage(app.topics.history, event),
  ]
  if (run.kind === 'backfill') return write(app, run, messages)

  const key = dealtWithKey(run, run.deadLetterTopic)
  const row = app.control.get(key)
  const marks = await marksAfter(app, run, report, row?.kind === 'dealt-with' ? row.value : undefined)
  if (marks) messages.push({ topic: app.topics.control, key, value: JSON.stringify(marks) })
  await write(app, run, messages, () => app.control.get(key) === row)
}

function settle(app: App, run: Run): Promise<void> | undefined {
  const goneAt = run.kind === 'trial' ? run.endsAt : run.result && run.result.at + RUN_KEPT_MINUTES * 60_000
  if (goneAt && goneAt < Date.now()) return write(app, run, [runMessage(app, run, true)])
  const report = runStatusOf(app.status, run)?.result
  return run.kind !== 'trial' && !run.result && report ? finish(app, run, report) : undefined
}

/** Copies the worker's reports into control, and removes old runs and the leases of a web process that has died. */
export async function finishRuns(app: App, signal: AbortSignal): Promise<void> {
  let wake = new AbortController()
  const clusters = [...app.clusters.keys()]
  app.status.subscribe((keys) => {
    if (keys !== 'all' && [...keys].some((key) => clusters.some((cluster) => key.startsWith(runKey(cluster, '')))))
      wake.abort()
  })
  signal.addEventListener('abort', () => wake.abort())
  while (!signal.aborted) {
    wake = new AbortController()
    for (const run of clusters.flatMap((cluster) => runsOn(app.control, cluster)))
      await settle(app, run)?.catch((error: unknown) => {
        if (!isLostRace(error))
          app.log.info({ run: run.id, reason: String(error) }, 'the end of a run is not recorded yet')
      })
    await pause(EVERY_MS, wake.signal)
  }
}
