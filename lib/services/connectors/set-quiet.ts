import { isDeepStrictEqual } from 'node:util'
import { randomId } from '@/lib/adapters/records/revision'
import { Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { DEFAULT_ALLOWANCE, type QuietAllowance } from '@/lib/domain/connector/warning'
import type { App } from '@/lib/services/app'
import { change, checkPrecondition, commit, requireOperable, type Precondition } from '@/lib/services/write/commit'
import { revisionMessages } from '@/lib/services/write/registry-messages'
import { writtenConnector } from './get'
import { recordToKeep } from './set-state'

export interface QuietChange extends Precondition, QuietAllowance {
  comment?: string
}

/** Like a change of run state, it skips policy, validation and review. Connect hears nothing of it. */
export function setQuiet(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { limitSeconds, mayBeSilent, emptyTables, comment, ...precondition }: QuietChange,
): Promise<ConnectorDetail> {
  const wanted = { limitSeconds, mayBeSilent, emptyTables: [...new Set(emptyTables)].sort() }
  return change(app, connectorKey, async (current) => {
    const { declared, held } = current
    const connector = requireOperable(caller, current)
    checkPrecondition(current, precondition)
    if (declared.kind !== 'live' || held) {
      const condition = held ? 'waiting for an admin' : connector.sync
      throw new Problem('conflict', `"${connectorKey.name}" is ${condition}, so its record cannot be changed.`)
    }
    if (isDeepStrictEqual(wanted, declared.record.quiet ?? DEFAULT_ALLOWANCE))
      return writtenConnector(app, caller, current, declared.record)

    const quiet = isDeepStrictEqual(wanted, DEFAULT_ALLOWANCE) ? undefined : wanted
    const after = { ...(await recordToKeep(app, current)), revision: randomId(), author: caller.name, quiet }
    await commit(app, current, revisionMessages(app, caller, current, { action: 'set-quiet', after, comment }))
    return writtenConnector(app, caller, current, after)
  })
}
