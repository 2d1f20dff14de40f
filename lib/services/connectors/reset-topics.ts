import { Problem, refuseIf } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import { readFailed } from '@/lib/services/offsets/read'
import { readCurrent, requireOperable } from '@/lib/services/write/commit'
import { restartObstacle } from './restart'

/** Makes Connect forget which topics a connector has used. Like a restart, it is no state to reconcile. */
export async function resetTopics(app: App, caller: Caller, connectorKey: ConnectorKey): Promise<void> {
  const current = readCurrent(app, connectorKey)
  const connector = requireOperable(caller, current)
  refuseIf('conflict', restartObstacle(app, connector, 'resets its topics'))

  await current.cluster.connect.resetTopics(connectorKey.name).catch(readFailed)

  await app.history
    .append({ ...connectorKey, team: connector.team, action: 'reset-topics', actor: caller })
    .catch(() => {
      throw new Problem('unavailable', 'The topics were reset, but Kafka did not confirm the history event.')
    })
}
