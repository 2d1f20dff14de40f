import { splitKey } from '@/lib/adapters/records/status'
import { Problem, refuseIf } from '@/lib/base/problem'
import { iso } from '@/lib/base/time'
import type { DeletedConnector } from '@/lib/contract/schemas/history'
import { readOnlyRefusal, requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import { describeConfig } from '@/lib/domain/catalog/describe'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { clusterOf, type App } from '@/lib/services/app'
import { shownConfig } from '@/lib/services/read-model/connector-view'
import { catchUp, readCurrent, type Current } from '@/lib/services/write/commit'
import { planRevisionSave, type RevisionSave } from './save-revision'

function obstacle({ connectorKey, cluster, connector }: Current): string | null {
  if (connector?.sync === 'deleting') return 'It is still being deleted.'
  if (connector) return 'Another connector has its name.'
  return cluster.stored(connectorKey.name).removed?.record
    ? null
    : 'Its last record could not be read, so none was kept.'
}

/** Newest first. A deletion is listed until its name is used again. */
export function listDeleted(app: App, caller: Caller): DeletedConnector[] {
  requireAdmin(caller)
  const deleted = [...app.control.entries()].flatMap(([key, row]): DeletedConnector[] => {
    const { cluster, name } = splitKey(key)
    if (row.kind !== 'removed' || row.value.order !== 'delete' || !app.clusters.has(cluster)) return []
    const current = readCurrent(app, { cluster, name })
    if (current.declared.kind !== 'absent') return []
    const { record, at, author } = row.value
    const type = record ? describeConfig(shownConfig(current.cluster, record)).title : 'Unknown'
    const refusal = readOnlyRefusal(current.cluster.rights) ?? obstacle(current)
    // Only history knows who approved an order of an earlier release.
    const approver = row.value.approver ?? app.history.log.requests.deletionApprover(current.connectorKey) ?? null
    const team = record?.team ?? null
    return [{ cluster, name, team, type, at: iso(at), author, approver, refusal }]
  })
  return deleted.sort((a, b) => b.at.localeCompare(a.at))
}

/** Brings back the last record with its secrets, marks, run state, automatic restart and allowed quiet, and its team if the settings still have that. */
export async function planRestore(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { entered, comment }: { entered?: Config; comment?: string },
): Promise<RevisionSave> {
  requireAdmin(caller)
  await catchUp(app, clusterOf(app, connectorKey.cluster))
  const current = readCurrent(app, connectorKey)
  const { removed } = current.cluster.stored(connectorKey.name)
  if (removed?.order !== 'delete')
    throw new Problem('not-found', `There is no deleted connector "${connectorKey.name}" on ${connectorKey.cluster}.`)
  refuseIf('conflict', obstacle(current))

  const record = removed.record!
  const team = record.team !== null && Object.hasOwn(app.settings.teams, record.team) ? record.team : null
  const rest = { action: 'restore', team, state: record.state, restores: record, comment, ifNoneMatch: '*' } as const
  return planRevisionSave(app, caller, current, record, { secrets: 'revision', entered }, rest)
}
