import { eventMessage } from '@/lib/adapters/records/history'
import { Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import { change, commitAll, requireOperable } from '@/lib/services/write/commit'
import { runMessage, runsAt } from './stored'

/** Asks the worker to end a run. Like a pause, that needs no review. */
export function cancelRun(app: App, caller: Caller, connectorKey: ConnectorKey, id: string): Promise<void> {
  return change(app, connectorKey, async (current) => {
    const { team } = requireOperable(caller, current)
    const run = runsAt(app, connectorKey).find((each) => each.id === id)
    if (!run) throw new Problem('not-found', `"${connectorKey.name}" has no run "${id}".`)
    if (run.result ?? run.cancelled) return
    const event = {
      ...connectorKey,
      team,
      action: 'cancel-run',
      actor: caller,
      comment: `The ${run.kind} by ${run.author.name}.`,
    }
    const messages = [runMessage(app, { ...run, cancelled: true }), eventMessage(app.topics.history, event)]
    await commitAll(app, [{ current, messages, holds: () => runsAt(app, connectorKey).includes(run) }])
  })
}
