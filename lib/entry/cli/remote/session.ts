import { clusterRoutes } from '@/lib/contract/routes/clusters'
import { connectorRoutes } from '@/lib/contract/routes/connectors'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector, ConnectorDetail } from '@/lib/domain/connector/view'
import { progress } from '@/lib/entry/cli/terminal'
import { Client, type CallOptions } from './client'
import { resolveCredentials } from './credentials'
import { Failure } from './failure'

export interface RemoteOptions {
  url?: string
  cluster?: string
  json?: boolean
  comment?: string
}

export interface Filters {
  search?: string
  team?: string
  sync?: Connector['sync']
  health?: Connector['health']
}

export interface ClusterClient {
  client: Client
  cluster: string
}

const PAGE = 500

export const openClient = async ({ url }: RemoteOptions): Promise<Client> =>
  new Client(await resolveCredentials({ url }))

/** Its first call only reads, so no config is ever sent to a server that is not Patchbay. */
export async function openCluster(options: RemoteOptions): Promise<ClusterClient> {
  const client = await openClient(options)
  const names = (await client.call(clusterRoutes.listClusters, {})).items.map(({ name }) => name)
  const cluster = options.cluster ?? (names.length === 1 ? names[0] : undefined)
  if (cluster !== undefined && names.includes(cluster)) return { client, cluster }
  const fault = cluster === undefined ? 'There are several clusters.' : `There is no cluster "${cluster}".`
  throw new Failure('usage', `${fault} Give --cluster with one of: ${names.join(', ')}.`)
}

export function keyOf({ cluster }: ClusterClient, name: string): ConnectorKey {
  // A URL would take these for a step within its path.
  if (/^\.{0,2}$/.test(name)) throw new Failure('usage', `"${name}" cannot be a connector's name.`)
  return { cluster, name }
}

export const fetchConnector = (session: ClusterClient, name: string, options?: CallOptions): Promise<ConnectorDetail> =>
  session.client.call(connectorRoutes.getConnector, { params: keyOf(session, name) }, options)

/** Every page. */
export async function fetchConnectors(
  client: Client,
  { cluster, search: q, team, sync, health }: Filters & { cluster?: string },
  options?: CallOptions,
): Promise<Connector[]> {
  const all: Connector[] = []
  let cursor: string | undefined
  do {
    const query = { cluster, q, team, sync, health, limit: PAGE, cursor }
    const { items, total, next } = await client.call(connectorRoutes.searchConnectors, { query }, options)
    all.push(...items)
    if (next) progress(`Read ${all.length} of ${total} connectors.`)
    cursor = next ?? undefined
  } while (cursor)
  return all
}
