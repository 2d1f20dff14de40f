import { requireAdmin } from '@/lib/connector/access'
import type { Result } from '@/lib/connector/adoption'
import type { Caller } from '@/lib/connector/caller'
import { Problem } from '@/lib/connector/problem'
import type { Selection } from '@/lib/connector/selection'
import { removedKey, type Removed } from '@/lib/records/control'
import { tombstoneMessage } from '@/lib/records/registry'
import { FORMAT, randomId } from '@/lib/records/revision'
import { notFound, type App } from '@/lib/registry/app'
import { changeEach } from '@/lib/registry/change-each'
import { selectPlaces } from '@/lib/registry/select-places'
import { audit, refuseIfNewer, sealed, type Current } from '@/lib/registry/write'
import type { Message } from '@/prisma-free-state/types'

/** Takes a name out of the registry, with the order that makes the worker drop its claim and call nobody. */
export function releaseMessages(app: App, caller: Caller, current: Current, comment: string | undefined): Message[] {
  const { place, cluster, connector } = current
  if (!connector) throw notFound(place)
  if (connector.sync === 'unmanaged') return []
  if (connector.sync === 'deleting') throw new Problem('conflict', 'It is being deleted.')
  refuseIfNewer(current)

  const { claim, row } = cluster.stored(place.name)
  const last = current.record ?? claim?.record
  const removed: Removed = {
    format: FORMAT,
    id: randomId(),
    order: 'release',
    at: Date.now(),
    author: caller.name,
    offset: row?.offset ?? null,
    recordAt: row?.at,
    record: last ? sealed(app, current, last) : null,
  }
  return [
    { topic: app.topics.control, key: removedKey(place.cluster, place.name), value: JSON.stringify(removed) },
    tombstoneMessage(cluster.registry.topic, place.name, removed),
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
