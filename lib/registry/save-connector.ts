import { refusalsFor } from '@/lib/connector/access'
import type { Caller } from '@/lib/connector/caller'
import type { RunState } from '@/lib/connector/config'
import { sameConfig } from '@/lib/connector/diff'
import { invalid } from '@/lib/connector/problem'
import type { ConnectorDetail } from '@/lib/connector/view'
import { removedKey } from '@/lib/records/control'
import { recordMessage } from '@/lib/records/registry'
import { randomId, type Revision } from '@/lib/records/revision'
import type { App, Place } from './app'
import { writtenConnector } from './get-connector'
import { prepareSave, type Draft } from './prepare-save'
import { STATE_ACTIONS, writeState } from './set-state'
import { audit, change, checkPrecondition, commit, type Current, type Precondition } from './write'

export interface Save extends Draft, Precondition {
  state?: RunState
  comment?: string
}

export interface Saved {
  outcome: 'created' | 'changed' | 'unchanged'
  connector: ConnectorDetail
}

/** Compared with the config as shown, so that someone who may not edit cannot use a save to test guesses at a secret. */
function changesOnlyState({ connector, place, record }: Current, save: Save): save is Save & { state: RunState } {
  if (!connector || !record || save.state === undefined || save.state === record.state) return false
  if (save.team !== undefined && save.team !== record.team) return false
  return sameConfig(connector.config, { name: place.name, ...save.config })
}

/** Creates or changes a connector. Saving what is already stored writes nothing. */
export function saveConnector(app: App, caller: Caller, place: Place, save: Save): Promise<Saved> {
  return change(app, place, async (current): Promise<Saved> => {
    const { record, declared, cluster } = current
    if (changesOnlyState(current, save)) {
      return { outcome: 'changed', connector: await writeState(app, caller, current, save) }
    }
    // A caller without the role hears that first, from `prepareSave`.
    if (save.ifNoneMatch || !record || !refusalsFor(caller, record.team).edit) checkPrecondition(current, save)
    const { team, after, secretKeys, configChanged, errors } = await prepareSave(app, caller, current, save)
    if (errors.length > 0) throw invalid(errors)

    const state = save.state ?? current.connector?.state ?? 'running'
    if (record && !configChanged && team === record.team && state === record.state) {
      return { outcome: 'unchanged', connector: writtenConnector(app, caller, current, record) }
    }

    const id = randomId()
    // Only a new stateRevision lifts a pause made directly in Connect, so an edit keeps the old one.
    const previous = record ?? cluster.stored(place.name).claim?.record
    const revision: Revision = {
      revision: id,
      config:
        record && !configChanged && record.author !== null
          ? record.config
          : app.keyring.sealConfig(place, after, secretKeys),
      team,
      state,
      stateRevision: declared.kind !== 'absent' && previous?.state === state ? previous.stateRevision : id,
      author: caller.name,
    }
    const created = declared.kind === 'absent'
    const action = created
      ? 'create'
      : configChanged
        ? 'edit'
        : team !== record?.team
          ? 'reassign'
          : STATE_ACTIONS[state]
    await commit(app, current, [
      recordMessage(cluster.registry.topic, place.name, revision),
      audit(app, caller, current, { action, after: revision, comment: save.comment }),
      ...(cluster.stored(place.name).removed
        ? [{ topic: app.topics.control, key: removedKey(place.cluster, place.name), value: null }]
        : []),
    ])
    return { outcome: created ? 'created' : 'changed', connector: writtenConnector(app, caller, current, revision) }
  })
}
