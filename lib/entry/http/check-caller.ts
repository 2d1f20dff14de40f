import { Problem } from '@/lib/base/problem'
import type { Route } from '@/lib/contract/route'
import { requireAdmin } from '@/lib/domain/access/access'
import type { App } from '@/lib/services/app'
import { findConnector } from '@/lib/services/connectors/get'
import { requestOf } from '@/lib/services/requests/stored'
import { reviewRefusal } from '@/lib/services/requests/view'
import type { Authentication } from '@/lib/services/sessions/callers'

const CATCH_UP_MS = 250

/**
 * Refuses a caller whom the path alone rules out, before the body is read. Where the body matters, as in a save
 * or a batch, the use case decides. Every use case authorises for itself too, since pages and /connect call it.
 */
export async function checkCaller(
  app: App,
  { caller, credential }: Authentication,
  who: Route['who'],
  { cluster = '', name, id }: Partial<Record<string, string>>,
): Promise<void> {
  if (who === 'admin') requireAdmin(caller)
  if (who === 'session' && (!credential || credential.token))
    throw new Problem('forbidden', 'A token cannot make another. Confirm the login in a browser.')

  if (who === 'reviewer' && id) {
    const request = requestOf(app, id)
    const refusal = request && reviewRefusal(caller, request)
    if (refusal) throw new Problem('forbidden', refusal)
  }

  if ((who === 'editor' || who === 'operator') && name) {
    const refusalNow = (): string | null => {
      const connector = findConnector(app, caller, { cluster, name })
      return connector?.revision ? connector.refusals[who === 'editor' ? 'edit' : 'operate'] : null
    }
    if (!refusalNow()) return
    // Another replica may just have moved the connector to the caller's team. Without Kafka, memory has to do.
    await app.clusters
      .get(cluster)
      ?.registry.readToEnd({ timeoutMs: CATCH_UP_MS })
      .catch(() => {})
    const refusal = refusalNow()
    if (refusal) throw new Problem('forbidden', refusal)
  }
}
