import { randomId, type Revision } from '@/lib/adapters/records/revision'
import { Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { change, checkPrecondition, commit, requireOperable, type Precondition } from '@/lib/services/write/commit'
import { revisionMessages } from '@/lib/services/write/registry-messages'
import { writtenConnector } from './get'
import { recordToKeep } from './set-state'

interface HeaderChange extends Precondition {
  fields: Pick<Revision, 'autoRestart' | 'quiet'>
  /** Whether the record already says the same, so that nothing is written. */
  isSet: (record: Revision) => boolean
  action: string
  comment?: string
  /** Ends the sentence that refuses a connector which is held or has no live record. */
  consequence: string
}

/** Changes fields of a record's header, and not its config. Like a change of run state, it skips policy, validation and review. */
export function changeHeader(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { fields, isSet, action, comment, consequence, ...precondition }: HeaderChange,
): Promise<ConnectorDetail> {
  return change(app, connectorKey, async (current) => {
    const { declared, held } = current
    const connector = requireOperable(caller, current)
    checkPrecondition(current, precondition)
    if (declared.kind !== 'live' || held) {
      const condition = held ? 'waiting for an admin' : connector.sync
      throw new Problem('conflict', `"${connectorKey.name}" is ${condition}, so ${consequence}.`)
    }
    if (isSet(declared.record)) return writtenConnector(app, caller, current, declared.record)

    const after = { ...(await recordToKeep(app, current)), revision: randomId(), author: caller.name, ...fields }
    await commit(app, current, revisionMessages(app, caller, current, { action, after, comment }))
    return writtenConnector(app, caller, current, after)
  })
}
