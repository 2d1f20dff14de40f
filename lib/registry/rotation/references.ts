import pLimit from 'p-limit'
import { refusalsFor } from '@/lib/connector/access'
import type { Caller } from '@/lib/connector/caller'
import { isProblem, Problem } from '@/lib/connector/problem'
import type { Outcome, ReferenceUser, SecretReference } from '@/lib/connector/rotation'
import { referencesIn } from '@/lib/connector/references'
import type { Connector } from '@/lib/connector/view'
import { clusterOf, type App } from '@/lib/registry/app'
import { listClusters } from '@/lib/registry/list-clusters'
import { asOf } from '@/lib/registry/present'
import { restartConnector, restartObstacle } from '@/lib/registry/restart-connector'

const AT_ONCE = 4

/** The keys in which each reference occurs. Hidden values are not searched: a password can look like a reference. */
function referencesOf({ config }: Connector): Map<string, string[]> {
  const found = new Map<string, string[]>()
  for (const [key, value] of Object.entries(config)) {
    for (const reference of new Set(referencesIn(value))) found.set(reference, [...(found.get(reference) ?? []), key])
  }
  return found
}

/** Every secret reference that contains `q`, with the connectors that use it. */
export function listReferences(app: App, caller: Caller, q = ''): SecretReference[] {
  const clusters = new Map(listClusters(app).map((cluster) => [cluster.name, cluster]))
  const users = new Map<string, ReferenceUser[]>()
  for (const { connector } of app.views.all()) {
    const { cluster, name, team, health, reportedState } = asOf(connector, clusters.get(connector.cluster)!)
    const refusals = refusalsFor(caller, clusterOf(app, cluster).rights, team)
    for (const [reference, keys] of referencesOf(connector)) {
      if (!`\${${reference}}`.toLowerCase().includes(q.toLowerCase())) continue
      const refusal = refusals.operate ?? restartObstacle(app, connector)
      if (!users.has(reference)) users.set(reference, [])
      users.get(reference)!.push({ cluster, name, team, health, reportedState, keys, refusal })
    }
  }
  return [...users.keys()].sort().map((reference) => ({ reference, connectors: users.get(reference)! }))
}

/** Restarts every user of a reference that the caller may, and says what became of each. */
export async function restartUsers(app: App, caller: Caller, reference: string): Promise<Outcome[]> {
  const bare = reference.replace(/^\$\{(.*)\}$/, '$1')
  const users = listReferences(app, caller).find((each) => each.reference === bare)?.connectors
  if (!users) throw new Problem('not-found', 'No connector uses this reference.')
  if (users.every(({ cluster, team }) => refusalsFor(caller, clusterOf(app, cluster).rights, team).operate))
    throw new Problem('forbidden', users[0]!.refusal!)

  async function restart({ cluster, name }: ReferenceUser): Promise<Outcome> {
    try {
      await restartConnector(app, caller, { cluster, name }, { scope: 'all', comment: 'A secret was rotated.' })
      return { cluster, name, error: null }
    } catch (error) {
      if (!isProblem(error)) throw error
      return { cluster, name, error: error.message }
    }
  }
  const limit = pLimit(AT_ONCE)
  return Promise.all(users.map((user) => limit(restart, user)))
}
