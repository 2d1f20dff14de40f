import { Problem } from '@/lib/base/problem'
import { authoriseOperating } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { clusterOf, notFound, type App } from '@/lib/services/app'
import { readFailed } from '@/lib/services/offsets/read'
import { connectorView } from '@/lib/services/read-model/connector-view'
import { restartObstacle } from './restart'

/** Makes Connect forget which topics a connector has used. Like a restart, it is no state to reconcile. */
export async function resetTopics(app: App, caller: Caller, connectorKey: ConnectorKey): Promise<void> {
  const cluster = clusterOf(app, connectorKey.cluster)
  const connector = connectorView(app, cluster, connectorKey.name)
  if (!connector) throw notFound(connectorKey)
  authoriseOperating(caller, cluster.rights, connector)
  const obstacle = restartObstacle(app, connector, 'resets its topics')
  if (obstacle) throw new Problem('conflict', obstacle)

  await cluster.connect.resetTopics(connectorKey.name).catch(readFailed)
  const actor = { id: caller.id, name: caller.name }
  await app.history
    .append({ ...connectorKey, team: connector.team, action: 'reset-topics', actor, before: null, after: null })
    .catch(() => {
      throw new Problem('unavailable', 'The topics were reset, but Kafka did not confirm the history event.')
    })
}
