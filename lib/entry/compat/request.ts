import type { ClusterRuntime } from '@/lib/adapters/runtime'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { MemoryBudget } from '@/lib/entry/http/memory-budget'
import type { App } from '@/lib/services/app'

/** One request to the Connect-compatible API, from a known caller. */
export interface CompatRequest {
  app: App
  caller: Caller
  /** The team that would own a new connector, if the caller names one. */
  team: string | undefined
  cluster: ClusterRuntime
  /** Its name is empty on a route that is about no connector. */
  connectorKey: ConnectorKey
  params: { task?: string; plugin?: string }
  request: Request
  budget: MemoryBudget
  /** By `performance.now()`. */
  startedAt: number
}

export const about = (call: CompatRequest, name: string): CompatRequest => ({
  ...call,
  connectorKey: { ...call.connectorKey, name },
})

/** As Java reads a boolean: whatever is not "true" is false. */
export function flag({ request }: CompatRequest, name: string, fallback = false): boolean {
  const value = new URL(request.url).searchParams.get(name)
  return value ? value.toLowerCase() === 'true' : fallback
}

export const empty = (status: 202 | 204): Response => new Response(null, { status })
