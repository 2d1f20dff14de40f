import { setTimeout as sleep } from 'node:timers/promises'
import { Problem } from '@/lib/connector/problem'
import { requestKey } from '@/lib/records/request'
import type { App } from '@/lib/registry/app'
import { DAY_MS, everyRequest, isExpired } from './stored'

const AT_ONCE = 1000

async function sweep(app: App): Promise<void> {
  const expired = (): string[] => everyRequest(app).flatMap((each) => (isExpired(each) ? [requestKey(each.id)] : []))
  const keys = expired().slice(0, AT_ONCE)
  if (keys.length === 0) return
  await app.writer.write({
    locks: keys,
    check() {
      const still = new Set(expired())
      if (!keys.every((key) => still.has(key))) throw new Problem('conflict', 'Another replica came first.')
    },
    messages: keys.map((key) => ({ topic: app.topics.control, key, value: null })),
  })
}

/** Removes expired requests from control, at the start and every hour. What one turn misses, the next takes. */
export async function keepRequestsSwept(app: App, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await sweep(app).catch((error: unknown) => app.log.info({ reason: String(error) }, 'expired requests were left'))
    await sleep(DAY_MS / 24, undefined, { signal }).catch(() => undefined)
  }
}
