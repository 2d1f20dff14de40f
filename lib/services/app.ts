import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { Problem } from '@/lib/base/problem'
import type { Checkup } from '@/lib/contract/schemas/checkup'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Writer } from '@/prisma-free-state/types'
import type { History } from './history/history'
import type { OffsetCache } from './offsets/cache'
import type { Views } from './read-model/views'
import type { Sessions } from './sessions/sessions'

/** What every use case works on. A web process has one. */
export interface App extends Runtime {
  writer: Writer
  views: Views
  history: History
  offsets: OffsetCache
  sessions: Sessions
  /** Resolves after the process has been told to stop, once nothing is left that only its memory holds. */
  stopped: Promise<void>
  /** Runs the doctor's checks. Callers share an examination that is under way. */
  runCheckup(): Promise<Checkup>
}

export function clusterOf(app: Runtime, name: string): ClusterRuntime {
  const cluster = app.clusters.get(name)
  if (cluster) return cluster
  throw new Problem('not-found', `There is no cluster "${name}". There are: ${[...app.clusters.keys()].join(', ')}.`)
}

export function notFound({ cluster, name }: ConnectorKey): Problem {
  return new Problem('not-found', `There is no connector "${name}" on ${cluster}.`)
}
