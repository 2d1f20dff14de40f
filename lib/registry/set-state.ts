import { authorise } from '@/lib/connector/access'
import type { Caller } from '@/lib/connector/caller'
import type { RunState } from '@/lib/connector/config'
import { Problem } from '@/lib/connector/problem'
import type { ConnectorDetail } from '@/lib/connector/view'
import { recordMessage } from '@/lib/records/registry'
import { randomId } from '@/lib/records/revision'
import { notFound, type App, type Place } from './app'
import { requireDefinition } from './check-config'
import { writtenConnector } from './get-connector'
import { audit, change, checkPrecondition, commit, sealed, type Current, type Precondition } from './write'

export const STATE_ACTIONS: Record<RunState, string> = { running: 'resume', paused: 'pause', stopped: 'stop' }

export interface StateChange extends Precondition {
  state: RunState
  comment?: string
}

export async function writeState(
  app: App,
  caller: Caller,
  current: Current,
  wanted: StateChange,
): Promise<ConnectorDetail> {
  const { place, cluster, declared, connector } = current
  if (!connector) throw notFound(place)
  authorise(caller, 'operate', connector.team)
  checkPrecondition(current, wanted)
  if (declared.kind !== 'live') {
    throw new Problem('conflict', `"${place.name}" is ${connector.sync}, so Patchbay does not change its run state.`)
  }
  if (declared.outside) await requireDefinition(cluster, declared.config)

  const id = randomId()
  const { state, comment } = wanted
  const revision = {
    ...sealed(app, current, declared.record),
    revision: id,
    state,
    stateRevision: id,
    author: caller.name,
  }
  await commit(app, current, [
    recordMessage(cluster.registry.topic, place.name, revision),
    audit(app, caller, current, { action: STATE_ACTIONS[state], after: revision, comment }),
  ])
  return writtenConnector(app, caller, current, revision)
}

/**
 * Pauses, stops or resumes, with no validation. It writes even if the registry has this state already: that is how
 * Resume lifts a pause made directly in Connect.
 */
export function setState(app: App, caller: Caller, place: Place, wanted: StateChange): Promise<ConnectorDetail> {
  return change(app, place, (current) => writeState(app, caller, current, wanted))
}
