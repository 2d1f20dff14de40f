import { authoriseOperating } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import { Problem } from '@/lib/base/problem'
import type { ConnectorDetail } from '@/lib/domain/connector/view'
import { randomId } from '@/lib/adapters/records/revision'
import { notFound, type App, type Place } from '@/lib/services/app'
import { writtenConnector } from './get'
import { recordToKeep } from './set-state'
import { nextRecord } from '@/lib/services/write/registry-messages'
import { audit, change, checkPrecondition, commit, type Precondition } from '@/lib/services/write/commit'

export interface AutoRestartChange extends Precondition {
  enabled: boolean
  comment?: string
}

/** Like a change of run state, it skips policy, validation and review. */
export function setAutoRestart(
  app: App,
  caller: Caller,
  place: Place,
  { enabled, comment, ...precondition }: AutoRestartChange,
): Promise<ConnectorDetail> {
  return change(app, place, async (current) => {
    const { cluster, connector, declared, held } = current
    if (!connector) throw notFound(place)
    authoriseOperating(caller, cluster.rights, connector)
    checkPrecondition(current, precondition)
    if (declared.kind !== 'live' || held) {
      const condition = held ? 'waiting for an admin' : connector.sync
      throw new Problem('conflict', `"${place.name}" is ${condition}, so Patchbay does not restart it in any case.`)
    }
    if (enabled === (declared.record.autoRestart !== false))
      return writtenConnector(app, caller, current, declared.record)

    const kept = await recordToKeep(app, current)
    const after = { ...kept, revision: randomId(), author: caller.name, autoRestart: enabled ? undefined : false }
    await commit(app, current, [
      nextRecord(current, after),
      audit(app, caller, current, { action: enabled ? 'auto-restart-on' : 'auto-restart-off', after, comment }),
    ])
    return writtenConnector(app, caller, current, after)
  })
}
