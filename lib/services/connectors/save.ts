import type { ChangeRequest } from '@/lib/contract/schemas/request'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { requestView } from '@/lib/services/requests/view'
import { decideSave, type DecidedSave, type Save } from '@/lib/services/save/decide'
import { change, commitAll } from '@/lib/services/write/commit'
import { writtenConnector } from './get'

export type Saved =
  | { outcome: 'created' | 'changed' | 'unchanged'; connector: ConnectorDetail }
  | { outcome: 'requested'; request: ChangeRequest }

/** Commits a decided save. Call it within `change`, which decides again if the commit loses a race. */
export async function commitSave(app: App, caller: Caller, decided: DecidedSave): Promise<Saved> {
  if (decided.messages.length > 0) await commitAll(app, [decided])
  return decided.outcome === 'requested'
    ? { outcome: decided.outcome, request: await requestView(app, caller, decided.request) }
    : { outcome: decided.outcome, connector: writtenConnector(app, caller, decided.current, decided.revision) }
}

/** Creates or changes a connector, or asks a reviewer to. */
export function saveConnector(app: App, caller: Caller, connectorKey: ConnectorKey, save: Save): Promise<Saved> {
  return change(app, connectorKey, async (current) =>
    commitSave(app, caller, await decideSave(app, caller, current, save)),
  )
}
