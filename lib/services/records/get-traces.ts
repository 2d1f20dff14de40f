import { isConnectError } from '@/lib/adapters/connect/errors'
import { notAttempted, Problem, refuseIf } from '@/lib/base/problem'
import type { TaskTrace } from '@/lib/contract/schemas/records'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { rootCause, shortenTrace } from '@/lib/domain/failures/trace'
import { scrub } from '@/lib/domain/secrets/scrub'
import { hideSecrets } from '@/lib/domain/secrets/secrets'
import { topicsRevealValues } from '@/lib/domain/topics/topic-usage'
import { clusterOf, type App } from '@/lib/services/app'
import { getConnector } from '@/lib/services/connectors/get'
import { marksSince } from '@/lib/services/read-model/past-secrets'
import { knownSecrets } from '@/lib/services/secrets/known-secrets'
import { contentRefusal } from './access'
import { auditLook } from './audit'
import { limitReads } from './limits'
import { connectorTopics } from './topics'

const TRACE_CHARACTERS = 16_000

/** The failed tasks' traces with their messages, which may quote a record. They come from Connect, and are not kept. */
export async function getTraces(app: App, caller: Caller, key: ConnectorKey): Promise<{ items: TaskTrace[] }> {
  const cluster = clusterOf(app, key.cluster)
  const connector = getConnector(app, caller, key)
  refuseIf('forbidden', contentRefusal(app, caller, connector))
  // Without an applied claim, what Connect has under this name is not the team's.
  if (cluster.stored(key.name).claim?.phase !== 'applied' && !isAdmin(caller)) return { items: [] }

  return limitReads(app, caller, async () => {
    const [status, running] = await Promise.all([
      cluster.connect.status(key.name, { patient: true }),
      cluster.connect.config(key.name, { patient: true }),
    ]).catch((error: unknown) => {
      if (!isConnectError(error)) throw error
      throw error.code === 'absent' ? new Problem('conflict', error.message) : notAttempted(error.message)
    })
    const failed = status.tasks.flatMap(({ id, trace }) => (trace ? [{ id, trace }] : []))
    if (failed.length === 0) return { items: [] }

    // Connect may be running another config than the registry's.
    await Promise.all([cluster.plugins.ensure(running), app.history.catchUp()])
    const config = hideSecrets(running, cluster.plugins.secretKeys(running, marksSince(app, key)))
    const { direction, topics } = await connectorTopics(app, { ...connector, config })
    for (const topic of topics) refuseIf('forbidden', contentRefusal(app, caller, connector, topic))
    if (direction === 'sink' && !isAdmin(caller) && (topics.length === 0 || topicsRevealValues(config)))
      refuseIf('forbidden', 'Patchbay cannot tell which topics this sink reads, so this needs an admin.')
    await auditLook(app, caller, connector, topics.length > 0 ? topics : ['(unknown)'], 'view-traces')

    const secrets = Object.fromEntries((await knownSecrets(app, key, running)).entries())
    const items = failed.map(({ id, trace }) => {
      const scrubbed = scrub(trace, { ...running, ...secrets }, new Set(Object.keys(secrets)))
      return { task: id, cause: rootCause(scrubbed), trace: shortenTrace(scrubbed, TRACE_CHARACTERS) }
    })
    return { items }
  })
}
