import { accessRoutes } from '@/lib/contract/routes/access'
import { clusterRoutes } from '@/lib/contract/routes/clusters'
import type { Connector } from '@/lib/domain/connector/view'
import type { Client } from './client'
import { Failure } from './failure'
import { fetchConnectors, type Filters, type RemoteOptions } from './session'

async function requireTeam(client: Client, team: string): Promise<void> {
  const [cluster] = (await client.call(clusterRoutes.listClusters, {})).items
  const { items } = await client.call(accessRoutes.listTeams, { params: { cluster: cluster!.name } })
  const teams = items.map(({ name }) => name)
  if (!teams.includes(team)) throw new Failure('usage', `There is no team "${team}". There are: ${teams.join(', ')}.`)
}

/** The connectors that a user's filters select. A mistyped team is an error, and not an empty list. */
export async function fetchMatching(client: Client, filters: RemoteOptions & Filters): Promise<Connector[]> {
  const items = await fetchConnectors(client, filters)
  if (items.length === 0 && filters.team) await requireTeam(client, filters.team)
  return items
}
