import type { Caller } from '@/lib/connector/caller'
import type { ChangeRequest } from '@/lib/connector/request'
import type { ConnectorDetail } from '@/lib/connector/view'
import type { App, Place } from './app'
import { decideSave, type DecidedSave, type Save } from './decide-save'
import { writtenConnector } from './get-connector'
import { presentRequest } from './requests/present'
import { change, commitAll } from './write'

export type Saved =
  | { outcome: 'created' | 'changed' | 'unchanged'; connector: ConnectorDetail }
  | { outcome: 'requested'; request: ChangeRequest }

/** Commits a decided save. Call it within `change`, which decides again if the commit loses a race. */
export async function commitSave(app: App, caller: Caller, decided: DecidedSave): Promise<Saved> {
  if (decided.messages.length > 0) await commitAll(app, [decided])
  return decided.outcome === 'requested'
    ? { outcome: decided.outcome, request: presentRequest(app, caller, decided.request) }
    : { outcome: decided.outcome, connector: writtenConnector(app, caller, decided.current, decided.revision) }
}

/** Creates or changes a connector, or asks a reviewer to. */
export function saveConnector(app: App, caller: Caller, place: Place, save: Save): Promise<Saved> {
  return change(app, place, async (current) => commitSave(app, caller, await decideSave(app, caller, current, save)))
}
