import type { Caller } from '@/lib/connector/caller'
import type { ConnectorDetail } from '@/lib/connector/view'
import type { App, Place } from './app'
import { decideSave, type DecidedSave, type Save } from './decide-save'
import { writtenConnector } from './get-connector'
import { change, commitAll } from './write'

export interface Saved {
  outcome: DecidedSave['outcome']
  connector: ConnectorDetail
}

/** Creates or changes a connector. */
export function saveConnector(app: App, caller: Caller, place: Place, save: Save): Promise<Saved> {
  return change(app, place, async (current) => {
    const decided = await decideSave(app, caller, current, save)
    if (decided.messages.length > 0) await commitAll(app, [decided])
    return { outcome: decided.outcome, connector: writtenConnector(app, caller, current, decided.revision) }
  })
}
