import type { RunOrder } from '@/lib/adapters/records/run'
import { runStatusOf } from '@/lib/adapters/records/status'
import { counted, figure } from '@/lib/base/text'
import { iso } from '@/lib/base/time'
import type { RunView } from '@/lib/contract/schemas/runs'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { describePosition } from '@/lib/domain/dead-letters/failure'
import { sizeOf } from '@/lib/domain/dead-letters/offset-ranges'
import { clusterOf, type App } from '@/lib/services/app'
import { runsAt, type OrderedRun } from './stored'

/** What a run acts on. */
export function describeOrder(order: RunOrder): string {
  if (order.kind === 'backfill') return `The rows of ${order.tables.join(', ')}.`
  if (order.kind === 'set-aside' && order.rejection) return 'The row that the database rejects.'
  if (order.kind === 'set-aside') return `The record at ${order.records.map(describePosition).join(' and at ')}.`
  const count = order.letters.reduce((sum, { ranges }) => sum + sizeOf(ranges), 0)
  return `${counted(count, 'dead letter')} from ${order.deadLetterTopic}.`
}

function describeProgress(app: App, run: OrderedRun): string {
  const count = runStatusOf(app.status, run)?.failedAgain
  return count ? `${describeOrder(run)} So far ${figure(count)} failed again.` : describeOrder(run)
}

export function runView(app: App, run: OrderedRun): RunView {
  const { id, kind, result, cancelled = false, author, createdAt } = run
  return {
    ...{ id, kind, cancelled, author: author.name, createdAt: iso(createdAt) },
    state: result?.outcome ?? 'running',
    message: result?.message ?? describeProgress(app, run),
    endedAt: result ? iso(result.at) : null,
  }
}

export function listRuns(app: App, connectorKey: ConnectorKey): RunView[] {
  clusterOf(app, connectorKey.cluster)
  return runsAt(app, connectorKey)
    .sort((a, b) => b.createdAt - a.createdAt)
    .map((run) => runView(app, run))
}
