import { randomId } from '@/lib/adapters/records/revision'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { writtenConnector } from '@/lib/services/connectors/get'
import { recordToKeep } from '@/lib/services/connectors/set-state'
import { change, commit } from '@/lib/services/write/commit'
import { revisionMessages } from '@/lib/services/write/registry-messages'
import { requireDrift, type DriftChoice } from './require-drift'

/** Asks the worker to apply the record again. Restoring a config leaves a direct pause in place. */
export function restoreDrift(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  choice: DriftChoice,
): Promise<ConnectorDetail> {
  return change(app, connectorKey, async (current) => {
    const { kind } = requireDrift(app, caller, current, choice)
    const revision = randomId()
    const asked = kind === 'state' ? { stateRevision: revision } : { restoreRevision: revision }
    const after = { ...(await recordToKeep(app, current)), revision, author: caller.name, ...asked }
    const event = { action: 'restore-drift', after, comment: choice.comment }
    await commit(app, current, revisionMessages(app, caller, current, event))
    return writtenConnector(app, caller, current, after)
  })
}
