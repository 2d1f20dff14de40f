import type { SaveRequest } from '@/lib/adapters/records/request'
import { notAttempted } from '@/lib/base/problem'
import type { ChangeRequest } from '@/lib/contract/schemas/request'
import { refusalsFor } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { checkBackfill } from '@/lib/services/connectors/check-backfill'
import { deletionMessages } from '@/lib/services/connectors/delete'
import { decideRun, requireRunnable } from '@/lib/services/runs/order'
import { saveMessages } from '@/lib/services/save/messages'
import type { Current, Decided, EventNotes } from '@/lib/services/write/commit'
import { teamRoom } from '@/lib/services/write/registry-room'
import { approvedOffsets } from './approve-offsets'
import { approvedOrder } from './approve-run'
import { askedState } from './asked'
import { authorMisfit, authorOf } from './author'
import { personOf, requestMessage } from './messages'
import { prepareRequested, unapprovable } from './prepare'
import { reviewed, updateRequest, type ReviewInput } from './update'
import { outdated } from './view'

type People = Record<'author' | 'runner', Caller>
type Approved = Pick<Decided, 'messages' | 'quota' | 'holds' | 'requireRoom'>

async function approvedSave(
  app: App,
  people: People,
  current: Current,
  request: SaveRequest,
  notes: EventNotes,
): Promise<Approved> {
  const { author } = people
  const prepared = await prepareRequested(app, author, current, request)
  const { record } = current
  const state = askedState(request, record) ?? record?.state ?? 'running'
  const { messages, revision } = saveMessages(app, author, current, prepared, state, notes)
  const limits = { quota: prepared.quota, requireRoom: teamRoom(app, author, current, prepared) }
  if (!request.backfill?.length) return { messages, ...limits }

  requireRunnable(app, author, current)
  await checkBackfill(app, people, current, prepared, request.backfill)
  const order = { kind: 'backfill' as const, tables: request.backfill }
  const started = decideRun(app, author, current, order, { approver: notes.approver }, revision.revision)
  return { messages: [...messages, ...started.messages], holds: started.holds, ...limits }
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
    if (misfit) throw unapprovable(misfit)
    const author = authorOf(app, open)
    if (refusalsFor(author, current.cluster.rights, open.team).edit) {
      throw unapprovable(`${author.name} may not change this team's connectors on ${open.cluster}.`)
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
    const people = { author, runner: caller }
    const { messages, quota, holds, requireRoom }: Approved =
      open.kind === 'save'
        ? await approvedSave(app, people, current, open, notes)
        : open.kind === 'run'
          ? decideRun(app, author, current, await approvedOrder(app, people, current, open), notes)
          : { messages: deletionMessages(app, author, current, notes) }
    return { request, messages: [...messages, requestMessage(app, request)], quota, holds, requireRoom }
  })
}
