import { note, print, printJson } from '@/lib/entry/cli/terminal'
import { table } from './layout'
import { fetchMatching } from './matching'
import { openClient, type Filters, type RemoteOptions } from './session'

export async function list(options: RemoteOptions & Filters): Promise<void> {
  const client = await openClient(options)
  const items = await fetchMatching(client, options)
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
