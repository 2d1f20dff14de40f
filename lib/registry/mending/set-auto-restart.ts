import { authoriseOperating } from '@/lib/connector/access'
import type { Caller } from '@/lib/connector/caller'
import { Problem } from '@/lib/connector/problem'
import type { ConnectorDetail } from '@/lib/connector/view'
import { randomId } from '@/lib/records/revision'
import { notFound, type App, type Place } from '@/lib/registry/app'
import { writtenConnector } from '@/lib/registry/get-connector'
import { recordToKeep } from '@/lib/registry/set-state'
import { nextRecord } from '@/lib/registry/registry-messages'
import { audit, change, checkPrecondition, commit, type Precondition } from '@/lib/registry/write'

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
