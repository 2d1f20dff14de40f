import { createHash } from 'node:crypto'
import { LRUCache } from 'lru-cache'
import { notAttempted } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { isStoreError } from '@/prisma-free-state/errors'
import type { OwnedConnector } from './access'

export type Look = 'view-records' | 'view-traces' | 'view-dead-letters' | 'download-dead-letters'

/** One event stands for a person's looks at the same topics of a connector for this long. */
export const VISIT_MS = 30 * 60_000
const MAX_LOOKS = 100
const MAX_VISITS = 10_000

/** For each recent visit, when each of its topics was audited. It spares a poll the search through history. */
const visits = new WeakMap<App, LRUCache<string, Map<string, number>>>()

/** Resolves once the audit trail has this look, through whichever replica. Show no content before that. */
export async function auditLook(
  app: App,
  caller: Caller,
  { cluster, name, team }: OwnedConnector,
  topics: string[],
  action: Look = 'view-records',
): Promise<void> {
  if (!visits.has(app)) visits.set(app, new LRUCache({ max: MAX_VISITS, memoMethod: () => new Map() }))
  const visit = JSON.stringify([caller.id, cluster, name, action])
  const [audited, now] = [visits.get(app)!.memo(visit), Date.now()]
  const unaudited = (): string[] => [...new Set(topics)].filter((topic) => now - (audited.get(topic) ?? 0) >= VISIT_MS)
  if (unaudited().length === 0) return

  await app.history.catchUp()
  const recent = app.history.log
    .of({ cluster, name })
    .filter(({ kind, at }) => kind.action === action && kind.actor === caller.name && now - at < VISIT_MS)
  for (const event of (await app.history.read(recent.slice(0, MAX_LOOKS))).reverse())
    if (event.actor?.id === caller.id) for (const topic of event.topics ?? []) audited.set(topic, event.at)
  const added = unaudited().sort()
  if (added.length === 0) return

  // Requests that race give their events the same id, and history keeps one of them.
  const hash = createHash('sha256').update(JSON.stringify([visit, added, Math.floor(now / VISIT_MS)]))
  const id = hash.digest('hex').slice(0, 20)
  const comment = `${added.length > 1 ? 'Topics' : 'Topic'}: ${added.join(', ')}`
  await app.history
    .append({ id, cluster, name, team, action, actor: caller, topics: added, comment })
    .catch((error) => {
      throw isStoreError(error) ? notAttempted('The audit trail cannot be written, so no record is shown.') : error
    })
  for (const topic of added) audited.set(topic, now)
}
