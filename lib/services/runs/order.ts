import { runsOn } from '@/lib/adapters/records/control'
import { eventMessage } from '@/lib/adapters/records/history'
import type { RunRequest } from '@/lib/adapters/records/request'
import { randomId } from '@/lib/adapters/records/revision'
import type { RunOrder } from '@/lib/adapters/records/run'
import { Problem, refuseIf } from '@/lib/base/problem'
import type { ChangeRequest } from '@/lib/contract/schemas/request'
import type { RunView } from '@/lib/contract/schemas/runs'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { Connector } from '@/lib/domain/connector/view'
import type { App } from '@/lib/services/app'
import { restartObstacle } from '@/lib/services/connectors/restart'
import { submission, submitted } from '@/lib/services/requests/messages'
import { isActive, requestsAt } from '@/lib/services/requests/stored'
import { HELD, requestView } from '@/lib/services/requests/view'
import { commitAll, requireEditable, type Current, type Decided, type EventNotes } from '@/lib/services/write/commit'
import { busyRefusal, requireUnreadScratch, requireWorker, runFields, runMessage, type OrderedRun } from './stored'
import { describeOrder, runView } from './view'

const MAX_RESENDS = 8

export type Ordered = { run: RunView; request?: undefined } | { request: ChangeRequest }

export const runNeedsReview = (caller: Caller, { cluster }: Current): boolean =>
  cluster.settings.review && !isAdmin(caller)

/** Returns the connector. Throws unless the caller may edit it, Patchbay runs it, and it has no other run. */
export function requireRunnable(app: App, caller: Caller, current: Current): Connector {
  const connector = requireEditable(caller, current)
  const { name, state, health, sync } = connector
  refuseIf('conflict', restartObstacle(app, connector, 'acts on it') ?? (current.held ? HELD : null))
  if (current.declared.kind !== 'live') throw new Problem('conflict', `"${name}" is ${sync}.`)
  const idle =
    state === 'running' ? sync !== 'pending' && (health === 'paused' || health === 'stopped') && health : state
  refuseIf('conflict', busyRefusal(app, connector) ?? (idle ? `"${name}" is ${idle}. Resume it first.` : null))
  return connector
}

/** The order for the worker, and its event. `revision` is the connector's once these messages are committed. */
export function decideRun(
  app: App,
  author: Caller,
  current: Current,
  order: RunOrder,
  notes: Omit<EventNotes, 'action'>,
  revision = current.connector!.revision,
): Pick<Decided, 'messages' | 'holds'> & { run: OrderedRun } {
  const { connectorKey, cluster, connector } = current
  const team = connector!.team
  const run: OrderedRun = { ...runFields(randomId(), connectorKey, author), ...order, team, revision }
  requireWorker(app, cluster)
  if (order.kind === 'resend') {
    requireUnreadScratch(app, cluster, run.id)
    if (
      runsOn(app.control, cluster.name).filter(({ kind, result }) => kind === 'resend' && !result).length >= MAX_RESENDS
    )
      throw new Problem(
        'rate-limited',
        `${cluster.name} has ${MAX_RESENDS} resends under way. Try again when one has ended.`,
      )
  }
  const comment = [describeOrder(order), notes.comment].filter(Boolean).join(' ')
  const event = { ...connectorKey, ...notes, team, action: order.kind, actor: author, comment }
  return {
    run,
    messages: [runMessage(app, run), eventMessage(app.topics.history, event)],
    holds: () => !busyRefusal(app, connectorKey),
  }
}

/** Starts a run or, on a cluster with review, asks for it. Call it within `change`. */
export async function orderRun(
  app: App,
  caller: Caller,
  current: Current,
  order: RunOrder,
  comment?: string,
): Promise<Ordered> {
  if (!runNeedsReview(caller, current)) {
    const { run, ...decided } = decideRun(app, caller, current, order, { comment })
    await commitAll(app, [{ current, ...decided }])
    return { run: runView(app, run) }
  }
  const earlier = requestsAt(app, current.connectorKey).find(
    (each) => each.kind === 'run' && each.action === order.kind && each.author.id === caller.id && isActive(each),
  )
  const request: RunRequest = {
    ...submission(app, caller, current, earlier, comment),
    kind: 'run',
    action: order.kind,
    team: current.connector!.team,
    run: order,
  }
  await commitAll(app, [submitted(app, caller, current, request, earlier ? 'amend' : 'request', comment)])
  return { request: await requestView(app, caller, request) }
}
