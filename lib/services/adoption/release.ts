import { requireAdmin } from '@/lib/domain/access/access'
import type { Result } from '@/lib/contract/schemas/adoption'
import type { Caller } from '@/lib/domain/access/caller'
import { Problem } from '@/lib/base/problem'
import type { Selection } from '@/lib/contract/schemas/selection'
import { notFound, type App } from '@/lib/services/app'
import { changeEach } from '@/lib/services/write/change-each'
import { removalMessages } from '@/lib/services/write/registry-messages'
import { closeRequests } from '@/lib/services/requests/close'
import { selectPlaces } from '@/lib/services/connectors/select'
import { audit, refuseIfNewer, type Current } from '@/lib/services/write/commit'
import type { Message } from '@/prisma-free-state/types'

/** Takes a name out of the registry, with the order that makes the worker drop its claim and call nobody. */
export function releaseMessages(app: App, caller: Caller, current: Current, comment: string | undefined): Message[] {
  const { place, cluster, connector } = current
  if (!connector) throw notFound(place)
  if (connector.sync === 'unmanaged') return []
  if (connector.sync === 'deleting') throw new Problem('conflict', 'It is being deleted.')
  refuseIfNewer(current)

  const last = current.record ?? cluster.stored(place.name).claim?.record
  return [
    ...removalMessages(app, current, last, { order: 'release', author: caller.name }),
    ...closeRequests(app, caller, place, 'release'),
    audit(app, caller, { ...current, record: last }, { action: 'release', after: null, comment }),
  ]
}

export async function releaseConnectors(
  app: App,
  caller: Caller,
  { connectors, comment }: { connectors: Selection; comment?: string },
): Promise<Result[]> {
  requireAdmin(caller)
  return changeEach(app, selectPlaces(app, caller, connectors), (current) =>
    releaseMessages(app, caller, current, comment),
  )
}
