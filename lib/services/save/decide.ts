import { removedKey } from '@/lib/adapters/records/control'
import type { SaveRequest } from '@/lib/adapters/records/request'
import { randomId, type Revision } from '@/lib/adapters/records/revision'
import { invalid, Problem } from '@/lib/base/problem'
import { refusalsFor } from '@/lib/domain/access/access'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { RunState } from '@/lib/domain/connector/config'
import { sameConfig } from '@/lib/domain/connector/diff'
import { allMarks, sameMarks } from '@/lib/domain/secrets/marks'
import type { App } from '@/lib/services/app'
import { decideState, requireStoppable, STATE_ACTIONS } from '@/lib/services/connectors/set-state'
import { amendedRequest, prepareDraft, type Amendment } from '@/lib/services/requests/amend'
import { askedState } from '@/lib/services/requests/asked-state'
import { ownRequest, requestsUnchanged } from '@/lib/services/requests/stored'
import { decideRequest, needsReview } from '@/lib/services/requests/submit'
import { HELD } from '@/lib/services/requests/view'
import { withdrawal } from '@/lib/services/requests/withdraw'
import {
  audit,
  checkPrecondition,
  sealed,
  type Current,
  type Decided,
  type EventNotes,
  type Precondition,
} from '@/lib/services/write/commit'
import { nextRecord } from '@/lib/services/write/registry-messages'
import type { Message } from '@/prisma-free-state/types'
import type { PreparedSave } from './prepare'

export interface Save extends Amendment, Precondition {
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

function nextRevision(
  app: App,
  caller: Caller,
  current: Current,
  prepared: PreparedSave,
  state: RunState,
  restores?: Revision,
): Revision {
  const { connectorKey, cluster, declared, record } = current
  const id = randomId()
  const previous = record ?? cluster.stored(connectorKey.name).claim?.record
  // A mark outlasts its key, so that the key is secret when it comes back.
  const markedSecret = allMarks(prepared.markedSecret, restores?.markedSecret)
  const reusable = record && record.author !== null && !prepared.configChanged
  return {
    revision: id,
    config: reusable
      ? sealed(app, current, record, markedSecret).config
      : app.keyring.sealConfig(connectorKey, prepared.after, prepared.secretKeys),
    markedSecret: markedSecret.length > 0 ? markedSecret : undefined,
    team: prepared.team,
    state,
    // Only a new stateRevision lifts a pause made directly in Connect, so an edit keeps the old one.
    stateRevision: declared.kind !== 'absent' && previous?.state === state ? previous.stateRevision : id,
    author: caller.name,
    autoRestart: (declared.kind === 'absent' ? restores : previous)?.autoRestart,
  }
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

/** A new revision with its event, for a save that has passed every check and needs no further review. */
export function saveMessages(
  app: App,
  caller: Caller,
  current: Current,
  prepared: PreparedSave,
  state: RunState,
  notes: EventNotes,
  restores?: Revision,
): { revision: Revision; messages: Message[] } {
  const { connectorKey, cluster } = current
  const revision = nextRevision(app, caller, current, prepared, state, restores)
  const messages = [nextRecord(current, revision), audit(app, caller, current, { ...notes, after: revision })]
  if (cluster.stored(connectorKey.name).removed) {
    messages.push({ topic: app.topics.control, key: removedKey(connectorKey.cluster, connectorKey.name), value: null })
  }
  return { revision, messages }
}

/** Works out what a save would write, or throws its refusal. Saving what is already stored writes nothing. */
export async function decideSave(app: App, caller: Caller, current: Current, save: Save): Promise<DecidedSave> {
  const { connectorKey, record, declared, cluster } = current
  if (changesOnlyState(current, save)) return { outcome: 'changed', ...(await decideState(app, caller, current, save)) }

  // A caller without the role hears that first, from `prepareSave`.
  if (save.ifNoneMatch || !record || !refusalsFor(caller, cluster.rights, record.team).edit)
    checkPrecondition(current, save)
  const prepared = await prepareDraft(app, caller, current, save)
  if (prepared.errors.length > 0) throw invalid(prepared.errors)

  const { comment } = save
  const amended = save.amends === undefined ? undefined : amendedRequest(app, caller, current, save.amends)
  const state = save.state ?? current.connector?.state ?? 'running'
  const edited = prepared.configChanged || prepared.marksChanged
  const same = record && !edited && prepared.team === record.team && state === record.state
  if (same && !(current.held && isAdmin(caller))) {
    const closing = amended && withdrawal(app, caller, amended, 'Amended to what the connector has already.')
    const [messages, holds] = [closing?.messages ?? [], requestsUnchanged(app, connectorKey)]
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
  return {
    outcome,
    current,
    prepared,
    revision,
    messages,
    holds: requestsUnchanged(app, connectorKey),
    quota: prepared.quota,
  }
}
