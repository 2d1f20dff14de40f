import { runsOn } from '@/lib/adapters/records/control'
import { FORMAT } from '@/lib/adapters/records/revision'
import { runKey, type Run } from '@/lib/adapters/records/run'
import { namesOf } from '@/lib/adapters/runs/scratch'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { notAttempted, Problem, refuseIf } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { versionRefusal } from '@/lib/domain/plugins/connect-version'
import type { App } from '@/lib/services/app'
import { describeCluster } from '@/lib/services/clusters/list'
import { sinkPatterns } from '@/lib/services/dead-letters/topic-name'
import type { Message } from '@/prisma-free-state/types'

/** A run that changes something for its connector, as a trial does not. */
export type OrderedRun = Exclude<Run, { kind: 'trial' }>

export const runsAt = (app: App, { cluster, name }: ConnectorKey): OrderedRun[] =>
  runsOn(app.control, cluster).filter((run): run is OrderedRun => run.name === name && run.kind !== 'trial')

export function busyRefusal(app: App, connectorKey: ConnectorKey): string | undefined {
  const run = runsAt(app, connectorKey).find(({ result }) => !result)
  return run && `A ${run.kind} by ${run.author.name} is under way. Wait for it to end, or cancel it.`
}

export const runFields = (id: string, { cluster, name }: ConnectorKey, author: Caller) =>
  ({ format: FORMAT, id, cluster, name, author: { id: author.id, name: author.name }, createdAt: Date.now() }) as const

export const runMessage = (app: App, run: Run, removed = false): Message => ({
  topic: app.topics.control,
  key: runKey(run.cluster, run.id),
  value: removed ? null : JSON.stringify(run),
})

/** Throws unless a worker could begin a run now. Nobody expects one to begin hours after they asked. */
export function requireWorker(app: App, cluster: ClusterRuntime): void {
  const { condition, connectVersion } = describeCluster(app, cluster)
  const causes = {
    'kafka-unreachable': 'Kafka does not answer',
    'no-worker': `No worker is reconciling ${cluster.name}`,
    'connect-unreachable': `Kafka Connect on ${cluster.name} is not answering`,
    halted: `${cluster.name} is halted`,
  }
  if (condition !== 'ok') throw notAttempted(`${causes[condition]}, so nothing was started.`)
  refuseIf('conflict', versionRefusal(connectVersion, 'runs'))
}

/** Throws if a real sink would take the copies in a run's scratch topics for its own. */
export function requireUnreadScratch(app: App, cluster: ClusterRuntime, id: string): void {
  const { input, output } = namesOf(app.settings, { cluster: cluster.name, id })
  const pattern = sinkPatterns(app, cluster).find((each) =>
    [input, output].some((topic) => readRegex(each)?.matches(topic)),
  )
  if (pattern)
    throw new Problem(
      'conflict',
      `A sink reads every topic that matches ${pattern}, and would deliver the records of a scratch topic such as ${input}.`,
    )
}
