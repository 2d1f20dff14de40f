import { z } from 'zod'
import { connectorPath } from '@/lib/contract/paths'
import {
  connectorDetailSchema,
  connectorSchema,
  type Connector,
  type ConnectorDetail,
} from '@/lib/domain/connector/view'
import { progress } from '@/lib/entry/cli/terminal'
import { Client, type CallOptions } from './client'
import { resolveCredentials } from './credentials'
import { Failure } from './failure'

export interface Options {
  url?: string
  cluster?: string
  json?: boolean
  comment?: string
}

export interface Filters {
  search?: string
  team?: string
  sync?: string
  health?: string
}

export interface Session {
  client: Client
  cluster: string
}

const PAGE = 500
const clustersSchema = z.object({ items: z.array(z.object({ name: z.string() })).min(1) })
const pageSchema = z.object({ items: z.array(connectorSchema), total: z.number(), next: z.string().nullable() })

export const openClient = async ({ url }: Options): Promise<Client> => new Client(await resolveCredentials({ url }))

/** Its first call only reads, so no config is ever sent to a server that is not Patchbay. */
export async function openSession(options: Options): Promise<Session> {
  const client = await openClient(options)
  const names = (await client.call('GET', '/clusters', clustersSchema)).items.map(({ name }) => name)
  const cluster = options.cluster ?? (names.length === 1 ? names[0] : undefined)
  if (cluster !== undefined && names.includes(cluster)) return { client, cluster }
  const fault = cluster === undefined ? 'There are several clusters.' : `There is no cluster "${cluster}".`
  throw new Failure('usage', `${fault} Give --cluster with one of: ${names.join(', ')}.`)
}

export function pathOf({ cluster }: Session, name: string): string {
  // A URL would take these for a step within its path.
  if (/^\.{0,2}$/.test(name)) throw new Failure('usage', `"${name}" cannot be a connector's name.`)
  return connectorPath({ cluster, name })
}

export const fetchConnector = (session: Session, name: string, options?: CallOptions): Promise<ConnectorDetail> =>
  session.client.call('GET', pathOf(session, name), connectorDetailSchema, options)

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
    const { items, total, next } = await client.call('GET', '/connectors', pageSchema, { ...options, query })
    all.push(...items)
    if (next) progress(`Read ${all.length} of ${total} connectors.`)
    cursor = next ?? undefined
  } while (cursor)
  return all
}
