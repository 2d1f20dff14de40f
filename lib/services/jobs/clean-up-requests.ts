import { requestKey, type StoredRequest } from '@/lib/adapters/records/request'
import { lostRace, Problem } from '@/lib/base/problem'
import { DAY_MS, repeat } from '@/lib/base/time'
import { OPEN_REQUEST_DAYS } from '@/lib/contract/schemas/request'
import type { App } from '@/lib/services/app'
import { closingMessages, endedReason } from '@/lib/services/requests/close'
import { surplusRequests } from '@/lib/services/requests/room'
import { everyRequest, isActive, isExpired, requestOf, shownRequests } from '@/lib/services/requests/stored'
import { connectorKeyOf } from '@/lib/services/requests/view'
import { change, commit } from '@/lib/services/write/commit'

const AT_ONCE = 1000
const EVERY_MS = 2000

async function removeExpired(app: App): Promise<void> {
  const expired = (): string[] =>
    [...new Set([...everyRequest(app).filter((each) => isExpired(each)), ...surplusRequests(app)])].map(({ id }) =>
      requestKey(id),
    )
  const keys = expired().slice(0, AT_ONCE)
  if (keys.length === 0) return
  await app.writer.write({
    locks: keys,
    check() {
      const still = new Set(expired())
      if (!keys.every((key) => still.has(key))) throw lostRace()
    },
    messages: keys.map((key) => ({ topic: app.topics.control, key, value: null })),
  })
}

function closingReason(app: App, request: StoredRequest): string | null {
  const isForgotten = Date.now() - request.updatedAt > OPEN_REQUEST_DAYS * DAY_MS
  return endedReason(app, request) ?? (isForgotten ? `Nobody reviewed it for ${OPEN_REQUEST_DAYS} days.` : null)
}

/** Closes the requests that nobody reviews, and those of connectors that were deleted, as by an outside tombstone. */
async function closeEnded(app: App): Promise<void> {
  for (const found of shownRequests(app)) {
    if (!isActive(found) || app.clusters.get(found.cluster)!.settings.readOnly || !closingReason(app, found)) continue
    await change(app, connectorKeyOf(found), async (current) => {
      // The rest of history may hold an amendment that is newer than the deletion.
      const request = requestOf(app, found.id)
      if (!(await app.history.catchUp())) throw new Problem('unavailable', 'History has not been read to its end.')
      const reason = request && requestOf(app, found.id) === request && isActive(request) && closingReason(app, request)
      if (reason) await commit(app, current, closingMessages(app, null, request, reason))
    })
  }
}

/** Closes requests that have no future, and removes those that are no longer kept. */
export async function cleanUpRequests(app: App, signal: AbortSignal): Promise<void> {
  function keepDoing(job: (app: App) => Promise<void>, everyMs: number, failure: string): Promise<void> {
    let failing = false
    const logOnce = (error: unknown): void => {
      if (!failing) app.log.info({ reason: String(error) }, failure)
      failing = true
    }
    return repeat(() => job(app).then(() => (failing = false), logOnce), everyMs, signal)
  }
  await Promise.all([
    keepDoing(removeExpired, EVERY_MS, 'expired requests were left'),
    keepDoing(closeEnded, EVERY_MS, 'ended requests were left open'),
  ])
}
