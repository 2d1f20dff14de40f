import type { StoredRequest } from '@/lib/adapters/records/request'
import { Problem } from '@/lib/base/problem'
import { memorySize, MIB } from '@/lib/domain/connector/config'
import type { App } from '@/lib/services/app'
import { everyRequest, isActive } from './stored'

/** Every process holds every request in memory, so their sizes are limited. */

const REQUEST_MIB = { author: 32, waiting: 64, closed: 16 }
/** What a request takes beside its configs. */
const OWN_BYTES = 1000

const sizes = new WeakMap<StoredRequest, number>()

export function sizeOf(request: StoredRequest): number {
  if (!sizes.has(request)) {
    const { base, comment, ...rest } = request
    const own =
      rest.kind === 'save' ? memorySize(rest.config) + JSON.stringify(rest.checks).length : JSON.stringify(rest).length
    sizes.set(request, OWN_BYTES + own + memorySize(base?.config ?? {}) + (comment?.length ?? 0))
  }
  return sizes.get(request)!
}

const usages = new WeakMap<StoredRequest[], { all: number; byAuthor: Map<string, number>; byId: Map<string, number> }>()

/** Throws unless this request fits, in place of its earlier version. */
export function requireRequestRoom(app: App, request: StoredRequest): void {
  const requests = everyRequest(app)
  if (!usages.has(requests)) {
    const usage = { all: 0, byAuthor: new Map<string, number>(), byId: new Map<string, number>() }
    for (const each of requests.filter(isActive)) {
      usage.all += sizeOf(each)
      usage.byAuthor.set(each.author.id, (usage.byAuthor.get(each.author.id) ?? 0) + sizeOf(each))
      usage.byId.set(each.id, sizeOf(each))
    }
    usages.set(requests, usage)
  }
  const { all, byAuthor, byId } = usages.get(requests)!
  const added = sizeOf(request) - (byId.get(request.id) ?? 0)
  if (added <= 0) return
  if ((byAuthor.get(request.author.id) ?? 0) + added > REQUEST_MIB.author * MIB)
    throw new Problem(
      'too-large',
      `Your open and rejected requests may hold ${REQUEST_MIB.author} MiB. Withdraw some, or have them reviewed.`,
    )
  if (all + added > REQUEST_MIB.waiting * MIB)
    throw new Problem(
      'too-large',
      `All open and rejected requests together may hold ${REQUEST_MIB.waiting} MiB. Some have to be approved or withdrawn first.`,
    )
}

/** The oldest closed requests, past what is kept of those. */
export function surplusRequests(app: App): StoredRequest[] {
  let room = REQUEST_MIB.closed * MIB
  const closed = everyRequest(app).filter((request) => !isActive(request))
  return closed.sort((a, b) => b.updatedAt - a.updatedAt).filter((request) => (room -= sizeOf(request)) < 0)
}
