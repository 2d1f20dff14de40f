import { eventMessage, type HistoryEvent } from '@/lib/adapters/records/history'
import type { ReconcileContext } from '@/lib/worker/reconcile-context'

export type WorkerEvent = Pick<HistoryEvent, 'action' | 'comment' | 'changes'> & { id?: string }

/** Puts into history what the worker has noticed or done. Such an event writes no revision. */
export function recordEvent({ leader, name, facts }: ReconcileContext, details: WorkerEvent): Promise<void> {
  const { runtime, cluster } = leader
  const event = { cluster: cluster.name, name, team: facts.claim?.team, actor: null, before: null, after: null }
  return leader.send([eventMessage(runtime.topics.history, { ...event, ...details })])
}
