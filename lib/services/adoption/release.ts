import { Problem } from '@/lib/base/problem'
import type { BulkResult } from '@/lib/contract/schemas/adoption'
import type { Selection } from '@/lib/contract/schemas/selection'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { selectConnectorKeys } from '@/lib/services/connectors/select'
import { closeRequests } from '@/lib/services/requests/close'
import { changeEach } from '@/lib/services/write/change-each'
import { audit, refuseIfNewer, requireConnector, type Current } from '@/lib/services/write/commit'
import { removalMessages } from '@/lib/services/write/registry-messages'
import type { Message } from '@/prisma-free-state/types'

/** Takes a name out of the registry, with the order that makes the worker drop its claim and call nobody. */
export function releaseMessages(app: App, caller: Caller, current: Current, comment: string | undefined): Message[] {
  const { connectorKey, cluster } = current
  const connector = requireConnector(current)
  if (connector.sync === 'unmanaged') return []
  if (connector.sync === 'deleting') throw new Problem('conflict', 'It is being deleted.')
  refuseIfNewer(current)

  const last = current.record ?? cluster.stored(connectorKey.name).claim?.record
  return [
    ...removalMessages(app, current, last, { order: 'release', author: caller.name }),
    ...closeRequests(app, caller, connectorKey, 'release'),
    audit(app, caller, { ...current, record: last }, { action: 'release', after: null, comment }),
  ]
}

export async function releaseConnectors(
  app: App,
  caller: Caller,
  { connectors, comment }: { connectors: Selection; comment?: string },
): Promise<BulkResult[]> {
  requireAdmin(caller)
  return changeEach(app, selectConnectorKeys(app, connectors), (current) =>
    releaseMessages(app, caller, current, comment),
  )
}
