import pLimit from 'p-limit'
import { configIn } from '@/lib/adapters/records/registry'
import { isProblem, Problem } from '@/lib/base/problem'
import type { RotationOutcome, ReferenceUser, SecretReference } from '@/lib/contract/schemas/rotation'
import { refusalsFor } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import { valueAt } from '@/lib/domain/connector/config'
import type { Connector } from '@/lib/domain/connector/view'
import { referencesIn } from '@/lib/domain/secrets/references'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { clusterOf, type App } from '@/lib/services/app'
import { listClusters } from '@/lib/services/clusters/list'
import { isUnconfirmed, restartConnector, restartObstacle } from '@/lib/services/connectors/restart'
import { withClusterCondition } from '@/lib/services/read-model/connector-view'
import { opened } from './opened'

const AT_ONCE = 4

const providerOf = (reference: string): string => reference.split(':', 1)[0]!

/** The config providers that the settings or any shown value name. */
function knownProviders(app: App): Set<string> {
  const prefixes = Object.values(app.settings.teams)
    .flatMap((team) => [team, ...Object.values(team.clusters)])
    .flatMap(({ secretPrefixes = [] }) => secretPrefixes)
  const shown = app.views.all().flatMap(({ connector }) => Object.values(connector.config).flatMap(referencesIn))
  return new Set([...prefixes, ...shown].map(providerOf))
}

/**
 * The keys in which each reference occurs. Part of a password can look like a reference, so in a hidden value one
 * counts only if its provider is known: Connect then resolves it too.
 */
function referencesOf(app: App, { cluster, name, config }: Connector, providers: Set<string>): Map<string, string[]> {
  const { row, claim } = clusterOf(app, cluster).stored(name)
  const stored = configIn(row) ?? claim?.record.config
  const real = opened(app, { cluster, name }, stored)
  const found = new Map<string, string[]>()
  for (const [key, value] of Object.entries(config)) {
    const references =
      value === HIDDEN
        ? referencesIn(valueAt(real, key) ?? '').filter((each) => providers.has(providerOf(each)))
        : referencesIn(value)
    for (const reference of new Set(references)) found.set(reference, [...(found.get(reference) ?? []), key])
  }
  return found
}

/** Every secret reference that contains `q`, with the connectors that use it. */
export function listReferences(app: App, caller: Caller, q = ''): SecretReference[] {
  const clusters = new Map(listClusters(app).map((cluster) => [cluster.name, cluster]))
  const providers = knownProviders(app)
  const users = new Map<string, ReferenceUser[]>()
  for (const { connector } of app.views.all()) {
    const shown = withClusterCondition(connector, clusters.get(connector.cluster)!)
    const { cluster, name, team, health, reportedState } = shown
    const refusals = refusalsFor(caller, clusterOf(app, cluster).rights, team)
    for (const [reference, keys] of referencesOf(app, connector, providers)) {
      if (!`\${${reference}}`.toLowerCase().includes(q.toLowerCase())) continue
      const refusal = refusals.operate ?? restartObstacle(app, connector)
      if (!users.has(reference)) users.set(reference, [])
      users.get(reference)!.push({ cluster, name, team, health, reportedState, keys, refusal })
    }
  }
  return [...users.keys()].sort().map((reference) => ({ reference, connectors: users.get(reference)! }))
}

/** Restarts every user of a reference that the caller may, and says what became of each. */
export async function restartUsers(app: App, caller: Caller, reference: string): Promise<RotationOutcome[]> {
  const bare = reference.replace(/^\$\{(.*)\}$/, '$1')
  const users = listReferences(app, caller).find((each) => each.reference === bare)?.connectors
  if (!users) throw new Problem('not-found', 'No connector uses this reference.')
  if (users.every(({ cluster, team }) => refusalsFor(caller, clusterOf(app, cluster).rights, team).operate))
    throw new Problem('forbidden', users[0]!.refusal!)

  async function restart({ cluster, name }: ReferenceUser): Promise<RotationOutcome> {
    try {
      const order = { scope: 'all', comment: 'A secret was rotated.' } as const
      return { cluster, name, error: await restartConnector(app, caller, { cluster, name }, order) }
    } catch (error) {
      if (!isProblem(error)) throw error
      return { cluster, name, error: error.message, ...(isUnconfirmed(error) && { unconfirmed: true }) }
    }
  }
  const limit = pLimit(AT_ONCE)
  return Promise.all(users.map((user) => limit(restart, user)))
}
