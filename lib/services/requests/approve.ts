import type { SaveRequest } from '@/lib/adapters/records/request'
import { invalid, notAttempted, Problem } from '@/lib/base/problem'
import type { ChangeRequest } from '@/lib/contract/schemas/request'
import { refusalsFor } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import { sameConfig } from '@/lib/domain/connector/diff'
import { isSealed } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { deletionMessages } from '@/lib/services/connectors/delete'
import { authoriseSave } from '@/lib/services/save/authorise'
import { saveMessages } from '@/lib/services/save/messages'
import { prepareSave } from '@/lib/services/save/prepare'
import type { Current, Decided, EventNotes } from '@/lib/services/write/commit'
import { approvedOffsets } from './approve-offsets'
import { askedMarks, askedState } from './asked'
import { authorMisfit, authorOf } from './author'
import { personOf, requestMessage } from './messages'
import { unseenReasons } from './submit'
import { reviewed, updateRequest, type ReviewInput } from './update'
import { outdated } from './view'

const cannot = (reason: string): Problem => new Problem('conflict', `${reason} It cannot be approved as it stands.`)

/** The save is judged afresh, as its author's: an approver's rights never widen it. */
async function approvedSave(
  app: App,
  author: Caller,
  current: Current,
  request: SaveRequest,
  notes: EventNotes,
): Promise<Pick<Decided, 'messages' | 'quota'>> {
  const { config, reason } = app.keyring.openConfig(current.connectorKey, request.config)
  if (!config) throw cannot(reason)
  const secretKeys = Object.keys(config).filter((key) => isSealed(request.config[key]!))
  const team = authoriseSave(app, author, current, request.team)
  const input = { config, secretKeys, markedSecret: askedMarks(request, current.record, config) }
  const prepared = await prepareSave(app, author, current, team, input, { approved: true })
  if (prepared.errors.length > 0) throw invalid(prepared.errors)
  if (!sameConfig(prepared.after, config)) throw cannot('The settings would add to the config that this request shows.')
  const [unseen] = unseenReasons(request, prepared)
  if (unseen) throw cannot(`Policy has a finding that this request does not show. ${unseen.key}: ${unseen.message}`)

  const { record } = current
  const state = askedState(request, record) ?? record?.state ?? 'running'
  return { messages: saveMessages(app, author, current, prepared, state, notes).messages, quota: prepared.quota }
}

/** Commits the change, its event and the request's closing together. */
export function approveRequest(app: App, caller: Caller, id: string, given: ReviewInput): Promise<ChangeRequest> {
  return updateRequest(app, caller, id, async (open, current) => {
    const request = reviewed(caller, open, true, given)
    const [, complete] = await Promise.all([app.sessions.table.catchUp(), app.history.catchUp()])
    // Only history tells a connector that was paused since from one that was deleted and created again.
    if (!complete && (current.connector?.revision ?? null) !== open.against)
      throw notAttempted('History has not been read to its end yet. Try again in a moment.')
    const misfit = outdated(app, open, current) ?? authorMisfit(app, open)
    if (misfit) throw cannot(misfit)
    const author = authorOf(app, open)
    if (refusalsFor(author, current.cluster.rights, open.team).edit) {
      throw cannot(`${author.name} may not change this team's connectors on ${open.cluster}.`)
    }

    const notes = {
      action: open.action,
      comment: open.comment,
      approver: personOf(caller),
      approverComment: given.comment,
      request: id,
    }
    if (open.kind === 'offsets') {
      const { messages, apply } = await approvedOffsets(app, { author, approver: caller }, current, open, notes)
      return {
        request,
        messages: [...messages, requestMessage(app, request)],
        apply: () => apply().finally(() => app.offsets.forget(current.connectorKey)),
      }
    }
    const { messages, quota } =
      open.kind === 'save'
        ? await approvedSave(app, author, current, open, notes)
        : { messages: deletionMessages(app, author, current, notes), quota: undefined }
    return { request, messages: [...messages, requestMessage(app, request)], quota }
  })
}
