import type { SaveRequest } from '@/lib/adapters/records/request'
import type { Revision } from '@/lib/adapters/records/revision'
import { invalid, Problem } from '@/lib/base/problem'
import { refusalsFor } from '@/lib/domain/access/access'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { RunState } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import { sameMarks } from '@/lib/domain/secrets/marks'
import type { App } from '@/lib/services/app'
import { decideState, requireStoppable, STATE_ACTIONS } from '@/lib/services/connectors/set-state'
import { amendedRequest, withRequestSecrets } from '@/lib/services/requests/amend'
import { askedState } from '@/lib/services/requests/asked'
import { ownRequest, requestsUnchanged } from '@/lib/services/requests/stored'
import { decideRequest, needsReview } from '@/lib/services/requests/submit'
import { HELD } from '@/lib/services/requests/view'
import { withdrawal } from '@/lib/services/requests/withdraw'
import { checkPrecondition, type Current, type Decided, type Precondition } from '@/lib/services/write/commit'
import { teamRoom } from '@/lib/services/write/registry-room'
import { authoriseSave } from './authorise'
import { saveMessages } from './messages'
import { prepareSave, type ConfigInput, type PreparedSave } from './prepare'

export interface Save extends ConfigInput, Precondition {
  state?: RunState
  comment?: string
  /** What history calls this save, where that is more than its effect: `rollback`, say. */
  action?: string
}

export type DecidedSave = Decided & {
  /** Absent if only the run state changes. */
  prepared?: PreparedSave
} & (
    | { outcome: 'created' | 'changed' | 'unchanged'; revision: Revision; request?: undefined }
    /** The connector stays as it is, and the messages write a request. */
    | { outcome: 'requested'; request: SaveRequest; revision?: undefined }
  )

/** Compared with the config as shown, so that someone who may not edit cannot use a save to test guesses at a secret. */
function changesOnlyState(
  { connector, connectorKey, record }: Current,
  save: Save,
): save is Save & { state: RunState } {
  if (!connector || !record || save.state === undefined || save.state === record.state) return false
  if (save.team !== undefined && save.team !== record.team) return false
  if (save.markedSecret && !sameMarks(save.markedSecret, connector.markedSecret)) return false
  return sameConfig(connector.config, { name: connectorKey.name, ...save.config })
}

function actionOf(
  { declared, record, held }: Current,
  { configChanged, marksChanged, team }: PreparedSave,
  state: RunState,
): string {
  if (declared.kind === 'absent') return 'create'
  if (configChanged) return 'edit'
  if (team !== record?.team) return 'reassign'
  if (state !== record.state) return STATE_ACTIONS[state]
  return marksChanged && !held ? 'mark-secrets' : 'accept-outside-write'
}

/**
 * Works out what a save would write, or throws its refusal: it authorises the caller, prepares the config, and decides
 * between a new revision, a request for review and no write at all. `commitSave` then writes the result.
 */
export async function decideSave(app: App, caller: Caller, current: Current, save: Save): Promise<DecidedSave> {
  if (changesOnlyState(current, save)) return { outcome: 'changed', ...(await decideState(app, caller, current, save)) }
  checkSavePrecondition(caller, current, save)

  const amended = amendedRequest(app, caller, current, save.amends)
  const team = authoriseSave(app, caller, current, save.team)
  const input = amended ? withRequestSecrets(app, current, amended, save) : save
  const prepared = await prepareSave(app, caller, current, team, input)
  if (prepared.errors.length > 0) throw invalid(prepared.errors)
  return decideOutcome(app, caller, current, save, prepared)
}

/** A caller who may not edit is told that, rather than that their revision is stale. Anyone is told that a name is taken. */
function checkSavePrecondition(caller: Caller, current: Current, save: Save): void {
  const forbidden = current.record && refusalsFor(caller, current.cluster.rights, current.record.team).edit
  if (save.ifNoneMatch || !forbidden) checkPrecondition(current, save)
}

function decideOutcome(app: App, caller: Caller, current: Current, save: Save, prepared: PreparedSave): DecidedSave {
  const { connectorKey, record, declared } = current
  const { comment } = save
  const holds = requestsUnchanged(app, connectorKey)
  // The request is read again, since it may have been closed while Connect validated.
  const amended = amendedRequest(app, caller, current, save.amends)
  const state = save.state ?? current.connector?.state ?? 'running'
  const edited = prepared.configChanged || prepared.marksChanged
  const same = record && !edited && prepared.team === record.team && state === record.state
  if (same && !(current.held && isAdmin(caller))) {
    const closing = amended && withdrawal(app, caller, amended, 'Amended to what the connector has already.')
    const messages = closing?.messages ?? []
    return { outcome: 'unchanged', current, prepared, revision: record, messages, holds }
  }
  // A diff against a held record would hide what that record brings with it.
  if (current.held && !isAdmin(caller)) throw new Problem('conflict', HELD)
  if (save.state === 'stopped' && record?.state !== 'stopped') requireStoppable(app, current)

  const action = save.action ?? actionOf(current, prepared, state)
  if (needsReview(caller, current, prepared)) {
    const asked = { action, comment, state: save.state ?? (amended && askedState(amended, record)) }
    return { outcome: 'requested', prepared, ...decideRequest(app, caller, current, prepared, asked) }
  }

  const { revision, messages } = saveMessages(app, caller, current, prepared, state, { action, comment }, save.restores)
  const replaced = (amended ? edited : prepared.configChanged) && ownRequest(app, caller, connectorKey, 'save')
  if (replaced) messages.push(...withdrawal(app, caller, replaced, 'Replaced by a save that needs no review.').messages)
  const outcome = declared.kind === 'absent' ? 'created' : 'changed'
  const requireRoom = teamRoom(app, caller, current, prepared)
  return { outcome, current, prepared, revision, messages, holds, quota: prepared.quota, requireRoom }
}
