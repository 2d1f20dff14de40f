import { splitKey, type StatusRow } from '@/lib/adapters/records/status'
import type { KeyUse } from '@/lib/contract/schemas/rotation'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { keyIdsIn, keysNeededBy, sealedRecords } from './sealed-records'

function valuesIn(row: StatusRow): (string | undefined)[] {
  if (row.kind === 'claim') return Object.values(row.value.record.config)
  if (row.kind !== 'seen') return []
  const { note, instance, tasks } = row.value
  return [note, instance?.failure, ...tasks.map(({ failure }) => failure)].map((each) => each?.sealed)
}

/** The keys of the settings in their order, then any other that a record names. History is not counted. */
export function listKeys(app: App, caller: Caller): KeyUse[] {
  requireAdmin(caller)
  const none = { connectors: 0, deleted: 0, requests: 0, worker: 0 }
  const unused = (id: string, role: KeyUse['role']): KeyUse => ({ id, role, ...none })
  const uses = new Map(app.keyring.keyIds.map((id, index) => [id, unused(id, index === 0 ? 'current' : 'older')]))
  function count(kind: Exclude<keyof KeyUse, 'id' | 'role'>, ids: Set<string>): void {
    for (const id of ids) {
      if (!uses.has(id)) uses.set(id, unused(id, 'missing'))
      uses.get(id)![kind]++
    }
  }
  for (const record of sealedRecords(app)) count(record.kind, keysNeededBy(record))
  for (const [key, row] of app.status.entries())
    if (app.clusters.has(splitKey(key).cluster)) count('worker', keyIdsIn(valuesIn(row)))
  return [...uses.values()]
}

/** How many records hold a value in clear that counts as secret today. */
export function countUnsealed(app: App, caller: Caller): number {
  requireAdmin(caller)
  return sealedRecords(app).filter((record) => record.holdsUnsealed()).length
}
