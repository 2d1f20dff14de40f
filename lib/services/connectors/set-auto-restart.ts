import { randomId } from '@/lib/adapters/records/revision'
import { Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { change, checkPrecondition, commit, requireOperable, type Precondition } from '@/lib/services/write/commit'
import { revisionMessages } from '@/lib/services/write/registry-messages'
import { writtenConnector } from './get'
import { recordToKeep } from './set-state'

export interface AutoRestartChange extends Precondition {
  enabled: boolean
  comment?: string
}

/** Like a change of run state, it skips policy, validation and review. */
export function setAutoRestart(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { enabled, comment, ...precondition }: AutoRestartChange,
): Promise<ConnectorDetail> {
  return change(app, connectorKey, async (current) => {
    const { declared, held } = current
    const connector = requireOperable(caller, current)
    checkPrecondition(current, precondition)
    if (declared.kind !== 'live' || held) {
      const condition = held ? 'waiting for an admin' : connector.sync
      throw new Problem(
        'conflict',
        `"${connectorKey.name}" is ${condition}, so Patchbay does not restart it in any case.`,
      )
    }
    if (enabled === (declared.record.autoRestart !== false))
      return writtenConnector(app, caller, current, declared.record)

    const kept = await recordToKeep(app, current)
    const after = { ...kept, revision: randomId(), author: caller.name, autoRestart: enabled ? undefined : false }
    const action = enabled ? 'auto-restart-on' : 'auto-restart-off'
    await commit(app, current, revisionMessages(app, caller, current, { action, after, comment }))
    return writtenConnector(app, caller, current, after)
  })
}
