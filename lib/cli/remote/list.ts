import { z } from 'zod'
import type { Client } from './client'
import { Failure } from './failure'
import { table } from './layout'
import { fetchConnectors, openClient, type Filters, type Options } from './session'
import { note, print, printJson } from './terminal'

const namesSchema = z.object({ items: z.array(z.object({ name: z.string() })) })

async function requireTeam(client: Client, team: string): Promise<void> {
  const namesAt = async (path: string): Promise<string[]> =>
    (await client.call('GET', path, namesSchema)).items.map(({ name }) => name)
  const [cluster] = await namesAt('/clusters')
  const teams = await namesAt(`/clusters/${cluster}/teams`)
  if (!teams.includes(team)) throw new Failure('usage', `There is no team "${team}". There are: ${teams.join(', ')}.`)
}

export async function list(options: Options & Filters): Promise<void> {
  const client = await openClient(options)
  const items = await fetchConnectors(client, options)
  if (items.length === 0 && options.team) await requireTeam(client, options.team)
  if (options.json) return printJson({ items })
  if (items.length === 0) return note('No connector matches.')
  const rows = items.map(({ name, cluster, team, state, sync, health, message, warning }) => [
    name,
    cluster,
    team,
    state,
    sync,
    health,
    message ?? warning ?? '',
  ])
  print(table([['NAME', 'CLUSTER', 'TEAM', 'STATE', 'SYNC', 'HEALTH', 'MESSAGE'], ...rows]))
}
