import type { ControlTable } from '@/lib/adapters/records/control'
import { REQUEST_PREFIX, requestKey, type StoredRequest } from '@/lib/adapters/records/request'
import { groupBy } from '@/lib/base/group-by'
import { Problem } from '@/lib/base/problem'
import { DAY_MS } from '@/lib/base/time'
import { REQUEST_DAYS } from '@/lib/contract/schemas/request'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'

type Index = Map<string, StoredRequest[]>

const indexKey = ({ cluster, name }: ConnectorKey): string => `${cluster}/${name}`
const caches = new WeakMap<ControlTable, { index?: Index; all?: StoredRequest[] }>()

/** By connector. It is dropped in the same tick as the table changes, so a write's condition may rest on it. */
function cached(control: ControlTable): { index: Index; all: StoredRequest[] } {
  const cache = caches.get(control) ?? {}
  if (!caches.has(control)) {
    caches.set(control, cache)
    control.subscribe((keys) => {
      if (keys === 'all' || [...keys].some((key) => key.startsWith(REQUEST_PREFIX))) cache.all = cache.index = undefined
    })
  }
  cache.all ??= [...control.entries()].flatMap(([, row]) => (row.kind === 'request' ? [row.value] : []))
  return { all: cache.all, index: (cache.index ??= groupBy(cache.all, indexKey)) }
}

export const isExpired = ({ status, updatedAt }: StoredRequest, now = Date.now()): boolean =>
  status !== 'open' && now - updatedAt > REQUEST_DAYS * DAY_MS

/** Its author may still amend or withdraw it. */
export const isActive = ({ status }: StoredRequest): boolean => status === 'open' || status === 'rejected'

const isShown = (app: App, request: StoredRequest): boolean => app.clusters.has(request.cluster) && !isExpired(request)

/** The same list for as long as no request changes. */
export const everyRequest = (app: App): StoredRequest[] => cached(app.control).all

export const shownRequests = (app: App): StoredRequest[] => everyRequest(app).filter((each) => isShown(app, each))

export const requestsAt = (app: App, connectorKey: ConnectorKey): StoredRequest[] =>
  (cached(app.control).index.get(indexKey(connectorKey)) ?? []).filter((each) => isShown(app, each))

export function requestOf(app: App, id: string): StoredRequest | undefined {
  const row = app.control.get(requestKey(id))
  return row?.kind === 'request' && isShown(app, row.value) ? row.value : undefined
}

export function requireRequest(app: App, id: string): StoredRequest {
  const request = requestOf(app, id)
  if (request) return request
  throw new Problem('not-found', `There is no request "${id}". A closed one is kept for ${REQUEST_DAYS} days.`)
}

/** An author has at most one active request of a kind for a connector. */
export function ownRequest<Kind extends StoredRequest['kind']>(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  kind: Kind,
): Extract<StoredRequest, { kind: Kind }> | undefined {
  return requestsAt(app, connectorKey).find(
    (each): each is Extract<StoredRequest, { kind: Kind }> =>
      each.kind === kind && each.author.id === caller.id && isActive(each),
  )
}

/** A write's condition: no request for this connector has been made or changed since this call. */
export function requestsUnchanged(app: App, connectorKey: ConnectorKey): () => boolean {
  const revisions = (): string[] => requestsAt(app, connectorKey).map(({ revision }) => revision)
  const version = (): string => String(revisions().sort())
  const read = version()
  return () => version() === read
}
