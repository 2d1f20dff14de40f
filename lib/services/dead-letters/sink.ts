import { deadLetterProblem } from '@/lib/adapters/dead-letters/sinks'
import type { Tally } from '@/lib/adapters/dead-letters/tally'
import { isSink } from '@/lib/adapters/lag/sinks'
import { claimOf } from '@/lib/adapters/records/status'
import { Problem } from '@/lib/base/problem'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import { clusterOf, notFound, type App } from '@/lib/services/app'
import { connectorView, shownConfig } from '@/lib/services/read-model/connector-view'
import { isStoreError } from '@/prisma-free-state/errors'

const CATCH_UP_MS = 250

/** The sink with the config that was last applied, which is the one that decides where its dead letters go. */
export function requireSink(app: App, connectorKey: ConnectorKey): Connector {
  const cluster = clusterOf(app, connectorKey.cluster)
  const connector = connectorView(app, cluster, connectorKey.name)
  if (!connector) throw notFound(connectorKey)
  const applied = claimOf(app.status, cluster.name, connector.name)?.record
  const config = applied ? shownConfig(cluster, applied, connector.markedSecret) : connector.config
  if (isSink(cluster, config)) return { ...connector, config }
  throw new Problem('not-found', `"${connectorKey.name}" is not a sink, and only a sink has dead letters.`)
}

/** The sink's dead letters as of now, or a refusal that says why they are not known. */
export async function readTally(app: App, sink: Connector, options?: { toAct: boolean }): Promise<Tally | Problem> {
  const problem = deadLetterProblem(sink.config)
  if (problem) return new Problem('conflict', problem)
  // Another replica may just have stored a mark. Without Kafka, memory has to do.
  await app.control.readToEnd({ timeoutMs: CATCH_UP_MS }).catch(() => {})
  try {
    const tally = await app.deadLetters.read(sink, options)
    return typeof tally === 'string' ? new Problem('conflict', tally) : tally
  } catch (error) {
    if (!isStoreError(error)) throw error
    return new Problem('unavailable', `${error.message}.`, [], 'not-attempted')
  }
}

export async function requireTally(app: App, sink: Connector, options?: { toAct: boolean }): Promise<Tally> {
  const tally = await readTally(app, sink, options)
  if (tally instanceof Problem) throw tally
  return tally
}
