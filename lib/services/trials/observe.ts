import { isConnectError } from '@/lib/adapters/connect/errors'
import { runStatusOf } from '@/lib/adapters/records/status'
import { notAttempted } from '@/lib/base/problem'
import { oneAtATime, pause, within } from '@/lib/base/time'
import type { ConnectorStatus } from '@/lib/domain/connector/health'
import type { RunNames } from '@/lib/domain/runs/run-config'
import { clusterOf } from '@/lib/services/app'
import type { NewRecord, TopicRecord } from '@/prisma-free-state/types'
import { requireLease, type Lease } from './lease'
import type { Ending, Observed, TrialScope } from './scope'

const POLL_MS = 30
const STATUS_MS = 250
const PAGE = 500

export interface Observer {
  input: NewRecord[]
  take(record: TopicRecord): void
  /** `runningMs` is how long a task has been seen to run, if one has. */
  isDone(runningMs: number | undefined): boolean
}

/** Writes a trial's input, and reads its output until the observer has enough, the connector fails, or time is up. */
export async function observe(scope: TrialScope, lease: Lease, names: RunNames, observer: Observer): Promise<Observed> {
  const { app, deadline } = scope
  const { connect, settings } = clusterOf(app, lease.cluster)
  const store = app.storeOf(settings.kafka)
  let status: ConnectorStatus | undefined
  let [from, askedAt, written] = [0, performance.now(), false]
  let runningSince: number | undefined
  const askStatus = oneAtATime(async () => {
    status = await connect
      .status(names.connector)
      .catch((error: unknown) => (isConnectError(error) ? status : Promise.reject(error)))
    askedAt = performance.now()
  })

  async function step(): Promise<Ending | undefined> {
    const reported = runStatusOf(app.status, lease)
    if (reported?.result?.refusal)
      return { kind: 'refused', detail: app.keyring.openNote(lease, reported.result.refusal) ?? '' }
    if (reported?.result) throw notAttempted(`The trial could not be set up. ${reported.result.message}`)
    if (!reported) return undefined
    if (!written) await store.appendRecords({ topic: names.input, partition: 0 }, observer.input)
    written = true
    if (performance.now() - askedAt > STATUS_MS) await within(askStatus(), STATUS_MS)
    // The output is read after the status, so that it has all that a task wrote before it failed.
    const failure = [status?.connector, ...(status?.tasks ?? [])].find((each) => each?.state === 'FAILED')
    const ranges = [{ topic: names.output, partition: 0, from }]
    const { records, covered } = await store.readRecords({ ranges, take: 'first', limit: PAGE, whole: true })
    for (const record of records) observer.take(record)
    from = covered[0]?.to ?? from
    if (records.length > 0 || status?.tasks[0]?.state === 'RUNNING') runningSince ??= performance.now()
    if (failure) return { kind: 'failed', trace: failure.trace ?? '' }
    return observer.isDone(runningSince && performance.now() - runningSince) ? { kind: 'done' } : undefined
  }

  while (Date.now() < deadline) {
    requireLease(scope, lease)
    const ending = await within(step(), deadline - Date.now()).catch((error: unknown) => {
      // The worker removes the topics of a trial that has been cancelled.
      requireLease(scope, lease)
      throw error
    })
    if (ending) return { ending, started: runningSince !== undefined }
    await pause(POLL_MS)
  }
  return { ending: { kind: 'timed-out' }, started: runningSince !== undefined }
}
