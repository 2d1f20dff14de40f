import type { StoredRequest } from '@/lib/adapters/records/request'
import { Problem } from '@/lib/base/problem'
import type { ChangeRequest } from '@/lib/contract/schemas/request'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import { change, checkPrecondition, commitAll, requireEditable, type Precondition } from '@/lib/services/write/commit'
import { submission, submitted } from './messages'
import { ownRequest } from './stored'
import { HELD, outdated, requestView } from './view'

/** Asks an admin to delete a connector, on any cluster. Asking again amends the caller's request. */
export function requestDeletion(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { comment, ...precondition }: Precondition & { comment?: string },
): Promise<ChangeRequest> {
  return change(app, connectorKey, async (current) => {
    const { record } = current
    const connector = requireEditable(caller, current)
    checkPrecondition(current, precondition)
    if (current.held) throw new Problem('conflict', HELD)
    if (!record)
      throw new Problem('conflict', `"${connectorKey.name}" is ${connector.sync}, and has no record to delete.`)

    const earlier = ownRequest(app, caller, connectorKey, 'delete')
    const sameWords = (comment ?? earlier?.comment) === earlier?.comment
    if (earlier?.status === 'open' && sameWords && !outdated(app, earlier, current)) {
      return requestView(app, caller, earlier)
    }
    const common = submission(app, caller, current, earlier, comment ?? earlier?.comment)
    const request: StoredRequest = { ...common, kind: 'delete', action: 'delete', team: record.team }
    await commitAll(app, [submitted(app, caller, current, request, earlier ? 'amend' : 'request-deletion', comment)])
    return requestView(app, caller, request)
  })
}
