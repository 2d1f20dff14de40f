import type { Api } from '@/e2e/support/api'
import type { Deployment } from '@/e2e/support/deployment'
import { call, type Json } from '@/e2e/support/http'
import { kcatClient } from '@/e2e/support/kcat'
import { differences, type Table } from './judge'
import type { FaultStack } from './stack'

const entry = ({ revision, state, config }: Json) => ({ revision, state, config })

function tableOf<Row>(rows: Row[], toEntry: (row: Row) => [name: string, value: Json]): Table {
  return Object.fromEntries([...new Map(rows.map(toEntry))].filter(([, value]) => value))
}

/** One look at history, the registry as kcat reads it, both web processes and Connect, and where they differ. */
export async function inspect(stack: FaultStack, patchbay: Deployment, webs: Api[], names: string[]) {
  const kcat = kcatClient(stack.brokers)
  const [history, stored, listing, lists] = await Promise.all([
    kcat.read(patchbay.topics.history),
    kcat.read(patchbay.topics.registry),
    call('GET', `${stack.connect}/connectors?expand=info&expand=status`),
    Promise.all(webs.map(async (api): Promise<Json[]> => (await api.list()).body.items ?? [])),
  ])
  const events: Json[] = history
    .map(({ value }) => JSON.parse(value!))
    .filter(({ actor, name }) => actor !== null && names.includes(name))
  const records = stored.filter(({ key }) => names.includes(key!))
  const registry = tableOf(records, ({ key, value, headers }) => [
    key!,
    value && entry({ ...JSON.parse(headers.patchbay!), config: JSON.parse(value) }),
  ])
  const told = tableOf(events, ({ name, after }) => [name, after && entry(after)])
  const served = lists.map((items) =>
    tableOf(items, (item) => [item.name, names.includes(item.name) && item.revision && entry(item)]),
  )

  const declared = tableOf(Object.entries(registry), ([name, { state, config }]) => [name, { state, config }])
  const running = tableOf(names, (name) => {
    const found = listing.body[name]
    return [name, found && { state: found.status?.connector.state.toLowerCase(), config: found.info?.config }]
  })
  const unsynced = lists.flat().filter(({ name, sync }) => names.includes(name) && sync !== 'synced')

  return {
    events,
    compactedAway: events.length - records.length,
    disagreements: [
      ...differences('kcat', registry, told),
      ...served.flatMap((table, index) => differences(`web${index + 1}`, table, told)),
    ],
    divergences: [
      ...(listing.status === 200 ? differences('Connect', running, declared) : [`Connect answers ${listing.text}`]),
      ...unsynced.map(({ name, sync, message }) => `${name} is ${sync}: ${message}`),
    ],
  }
}
