import { errorHeadersOf } from '@/lib/adapters/dead-letters/entry'
import { headerText } from '@/lib/adapters/runs/scratch'
import type { Pasted } from '@/lib/contract/schemas/trial'
import { ERROR_HEADER } from '@/lib/domain/dead-letters/failure'
import { RUN_HEADER, topicHeader } from '@/lib/domain/runs/run-config'
import { copiesOf, copyHeader, sinkTrialConfig, sinkVerdict, type CopyFailure } from '@/lib/domain/runs/sink-trial'
import { clusterOf } from '@/lib/services/app'
import { contentRefusal } from '@/lib/services/records/access'
import { auditLook } from '@/lib/services/records/audit'
import { recordViews } from '@/lib/services/records/view'
import type { NewRecord } from '@/prisma-free-state/types'
import type { Findings } from './checks'
import { withLease } from './lease'
import { observe } from './observe'
import { chooseSamples } from './samples'
import type { TrialScope } from './scope'

const NO_TIMESTAMP = -1

/** Runs a sink's converters and transforms on samples. lib/domain/runs/sink-trial.ts says how. */
export async function trySink(scope: TrialScope, pasted?: Pasted): Promise<Findings> {
  const { app, caller, connector, config } = scope
  const copies = copiesOf(config)
  const { records: samples, notes } = await chooseSamples(scope, copies.length, pasted)
  const topics = [...new Set(samples.map(({ topic }) => topic))]
  const input = samples.flatMap(({ topic, key, value, headers, timestamp }) =>
    copies.map((copy): NewRecord => ({
      ...{ key, value, timestamp: copy.purpose === 'view' ? NO_TIMESTAMP : timestamp },
      headers: [
        ...headers.filter(({ name }) => !name.startsWith(RUN_HEADER)),
        ...[topicHeader(topics.indexOf(topic)), copyHeader(copy)].map((name) => ({ name, value: null })),
      ],
    })),
  )
  const withheld = pasted ? null : contentRefusal(app, caller, connector)
  /** By their offset in the input. */
  const failures = new Map<number, CopyFailure>()
  const running = withLease(
    scope,
    { configFor: (names) => sinkTrialConfig(config, names, topics), reads: true },
    (lease, names) =>
      observe(scope, lease, names, {
        input,
        take(record) {
          const failure = errorHeadersOf(record)
          const offset = failure.origin?.offset ?? -1
          const trace =
            failure.trace?.replaceAll(names.input, samples[Math.floor(offset / copies.length)]?.topic ?? '') ?? null
          failures.set(offset, {
            ...failure,
            trace,
            message: headerText(record, `${ERROR_HEADER}exception.message`) ?? '',
          })
        },
        isDone: (runningMs) => runningMs !== undefined && (input.length === 0 || failures.has(input.length - 1)),
      }),
  )
  const [observed, views] = await Promise.all([
    running,
    recordViews(clusterOf(app, connector.cluster), samples),
    !pasted && !withheld && auditLook(app, caller, connector, topics),
  ])
  const records = views.flatMap(({ topic, partition, offset, key, value }, index) => {
    const first = index * copies.length
    // Until its last copy has come out, a copy that is missing may only be late.
    if (!failures.has(first + copies.length - 1)) return []
    const verdict = sinkVerdict(config, { key, value }, (copy) =>
      failures.get(first + copies.findIndex((each) => copyHeader(each) === copyHeader(copy))),
    )
    const output = verdict.outcome === 'passed' ? verdict.steps.at(-1)!.value : null
    return { ...verdict, topic, partition: pasted ? null : partition, offset, key, value, output }
  })
  const unsampled =
    samples.length === 0 ? 'There is no record to try. Paste one, or write one to the topic.' : undefined
  return { ...observed, direction: 'sink', records, withheld, notes, unsampled }
}
