import { refusalsFor } from '@/lib/connector/access'
import { isAdmin, type Caller } from '@/lib/connector/caller'
import type { RunState } from '@/lib/connector/config'
import { sameConfig } from '@/lib/connector/diff'
import { invalid } from '@/lib/connector/problem'
import { removedKey } from '@/lib/records/control'
import { recordMessage } from '@/lib/records/registry'
import { randomId, type Revision } from '@/lib/records/revision'
import type { App } from './app'
import { prepareSave, type Draft, type Prepared } from './prepare-save'
import { decideState, STATE_ACTIONS } from './set-state'
import { audit, checkPrecondition, type Current, type Decided, type Precondition } from './write'

export interface Save extends Draft, Precondition {
  state?: RunState
  comment?: string
  /** What history calls this save, where that is more than its effect: `rollback`, say. */
  action?: string
}

export interface DecidedSave extends Decided {
  outcome: 'created' | 'changed' | 'unchanged'
  revision: Revision
  /** Absent if only the run state changes. */
  prepared?: Prepared
}

/** Compared with the config as shown, so that someone who may not edit cannot use a save to test guesses at a secret. */
function changesOnlyState({ connector, place, record }: Current, save: Save): save is Save & { state: RunState } {
  if (!connector || !record || save.state === undefined || save.state === record.state) return false
  if (save.team !== undefined && save.team !== record.team) return false
  return sameConfig(connector.config, { name: place.name, ...save.config })
}

function nextRevision(app: App, caller: Caller, current: Current, prepared: Prepared, state: RunState): Revision {
  const { place, cluster, declared, record } = current
  const id = randomId()
  const previous = record ?? cluster.stored(place.name).claim?.record
  const reusable = record && record.author !== null && !prepared.configChanged
  return {
    revision: id,
    config: reusable ? record.config : app.keyring.sealConfig(place, prepared.after, prepared.secretKeys),
    team: prepared.team,
    state,
    // Only a new stateRevision lifts a pause made directly in Connect, so an edit keeps the old one.
    stateRevision: declared.kind !== 'absent' && previous?.state === state ? previous.stateRevision : id,
    author: caller.name,
  }
}

function actionOf({ declared, record }: Current, { configChanged, team }: Prepared, state: RunState): string {
  if (declared.kind === 'absent') return 'create'
  if (configChanged) return 'edit'
  if (team !== record?.team) return 'reassign'
  return state === record.state ? 'accept-outside-write' : STATE_ACTIONS[state]
}

/** Works out what a save would write, or throws its refusal. Saving what is already stored writes nothing. */
export async function decideSave(app: App, caller: Caller, current: Current, save: Save): Promise<DecidedSave> {
  const { place, record, declared, cluster } = current
  if (changesOnlyState(current, save)) return { outcome: 'changed', ...(await decideState(app, caller, current, save)) }

  // A caller without the role hears that first, from `prepareSave`.
  if (save.ifNoneMatch || !record || !refusalsFor(caller, cluster.rights, record.team).edit)
    checkPrecondition(current, save)
  const prepared = await prepareSave(app, caller, current, save)
  if (prepared.errors.length > 0) throw invalid(prepared.errors)

  const state = save.state ?? current.connector?.state ?? 'running'
  const same = record && !prepared.configChanged && prepared.team === record.team && state === record.state
  const acceptsHeld = current.held && isAdmin(caller)
  if (same && !acceptsHeld) return { outcome: 'unchanged', current, prepared, revision: record, messages: [] }

  const revision = nextRevision(app, caller, current, prepared, state)
  const action = save.action ?? actionOf(current, prepared, state)
  const messages = [
    recordMessage(cluster.registry.topic, place.name, revision),
    audit(app, caller, current, { action, after: revision, comment: save.comment }),
  ]
  if (cluster.stored(place.name).removed) {
    messages.push({ topic: app.topics.control, key: removedKey(place.cluster, place.name), value: null })
  }
  return { outcome: declared.kind === 'absent' ? 'created' : 'changed', current, prepared, revision, messages }
}
