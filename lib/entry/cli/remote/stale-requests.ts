import { reviewRoutes } from '@/lib/contract/routes/review'
import { requestPath } from '@/lib/contract/schemas/request'
import type { PlannedSave } from './plan'
import type { ClusterClient } from './session'

/** A change that was reverted in the files still has its request, and an approval would bring it back. */
export async function warnOfStaleRequests({ client, cluster }: ClusterClient, steps: PlannedSave[]): Promise<string[]> {
  const unchanged = new Map(steps.flatMap(({ item }) => (item.outcome === 'unchanged' ? [[item.name, item.file]] : [])))
  const warnings: string[] = []
  for (let offset = 0, more = unchanged.size > 0; more;) {
    const query = { cluster, status: 'open', mine: 'true', offset } as const
    const { items, total } = await client.call(reviewRoutes.listRequests, { query })
    for (const { id, kind, name } of items) {
      if (kind !== 'save' || !unchanged.has(name)) continue
      const message = `Your open request asks for another config: ${client.url}${requestPath(id)}`
      warnings.push(`warning: ${unchanged.get(name)}: ${name}: ${message}`)
    }
    offset += items.length
    more = items.length > 0 && offset < total
  }
  return warnings
}
