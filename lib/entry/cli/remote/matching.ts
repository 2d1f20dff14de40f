import { z } from 'zod'
import type { Connector } from '@/lib/domain/connector/view'
import type { Client } from './client'
import { Failure } from './failure'
import { fetchConnectors, type Filters, type Options } from './session'

const namesSchema = z.object({ items: z.array(z.object({ name: z.string() })) })

async function requireTeam(client: Client, team: string): Promise<void> {
  const namesAt = async (path: string): Promise<string[]> =>
    (await client.call('GET', path, namesSchema)).items.map(({ name }) => name)
  const [cluster] = await namesAt('/clusters')
  const teams = await namesAt(`/clusters/${cluster}/teams`)
  if (!teams.includes(team)) throw new Failure('usage', `There is no team "${team}". There are: ${teams.join(', ')}.`)
}

/** The connectors that a user's filters select. A mistyped team is an error, and not an empty list. */
export async function fetchMatching(client: Client, filters: Options & Filters): Promise<Connector[]> {
  const items = await fetchConnectors(client, filters)
  if (items.length === 0 && filters.team) await requireTeam(client, filters.team)
  return items
}
