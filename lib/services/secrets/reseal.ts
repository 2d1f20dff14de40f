import pLimit from 'p-limit'
import { isLostRace, isProblem } from '@/lib/base/problem'
import type { Resealed } from '@/lib/contract/schemas/rotation'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { catchUp, commitAll, readCurrent } from '@/lib/services/write/commit'
import { keysNeededBy, sealedRecords, type SealedRecord } from './sealed-records'

/** Writes that wait together share a transaction. */
const AT_ONCE = 200

/**
 * Rewrites whatever an older key seals or signs, and whatever holds a secret in clear. Revisions keep their ids, since
 * what they say is unchanged: no open form or request goes stale, and the worker, which compares opened configs, has
 * nothing to send.
 */
export async function reseal(app: App, caller: Caller): Promise<Resealed> {
  requireAdmin(caller)
  await Promise.all([...app.clusters.values()].map((cluster) => catchUp(app, cluster)))
  const { currentKeyId } = app.keyring
  const due = sealedRecords(app).filter(
    (record) => [...keysNeededBy(record)].some((id) => id !== currentKeyId) || record.holdsUnsealed(),
  )

  const skipped: Resealed['skipped'] = []
  const written = new Map<string, number>()
  async function attempt(record: SealedRecord): Promise<void> {
    const { connectorKey, resealed, stands } = record
    try {
      await commitAll(app, [{ current: readCurrent(app, connectorKey), messages: resealed(), holds: stands }])
      written.set(connectorKey.cluster, (written.get(connectorKey.cluster) ?? 0) + 1)
    } catch (error) {
      if (!isProblem(error)) throw error
      const reason = isLostRace(error) ? 'It changed meanwhile. Reseal again.' : error.message
      skipped.push({ ...connectorKey, error: reason })
    }
  }
  const limit = pLimit(AT_ONCE)
  await Promise.all(due.map((record) => limit(attempt, record)))

  for (const [cluster, count] of written) {
    const comment = `${count} ${count === 1 ? 'record' : 'records'}, with key ${currentKeyId}.`
    await app.history.append({ cluster, name: '', action: 'reseal', actor: caller, comment })
  }
  return { resealed: due.length - skipped.length, skipped }
}
