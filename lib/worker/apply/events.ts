import { eventMessage, type HistoryEvent } from '@/lib/adapters/records/history'
import type { Job } from './apply'

export type Happening = Pick<HistoryEvent, 'action' | 'comment' | 'changes'> & { id?: string }

/** Puts into history what the worker has noticed or done. Such an event writes no revision. */
export function tell({ office, name, facts }: Job, happening: Happening): Promise<void> {
  const { runtime, cluster } = office
  const event = { cluster: cluster.name, name, team: facts.claim?.team, actor: null, before: null, after: null }
  return office.send([eventMessage(runtime.topics.history, { ...event, ...happening })])
}
