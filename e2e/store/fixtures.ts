import { test as base, expect, unique } from '@/e2e/support/fixtures'
import { openStore, type Store, type StoreOptions, type Table, type Write } from '@/prisma-free-state'
import { type Outsider, outsiders } from './outsider'
import { startWireProxy, type WireProxy } from './wire-proxy'

export { expect, unique }

export const quiet = { debug() {}, info() {}, warn() {} }

interface Fixtures {
  /** A store with connections of its own, as another process would have. */
  open: (options?: Partial<StoreOptions>) => Store
  /** A new state topic. Topics whose names start with it are deleted with it. */
  topic: string
  outsider: (transactionalId?: string) => Promise<Outsider>
  wire: WireProxy
}

export const test = base.extend<Fixtures>({
  async open({ stack }, use) {
    const stores: Store[] = []
    await use((options) => {
      stores.push(openStore({ brokers: stack.brokers, clientId: 'store-test', log: quiet, ...options }))
      return stores.at(-1)!
    })
    await Promise.all(stores.map((store) => store.close()))
  },
  async topic({ open, topics }, use) {
    const topic = unique('store')
    await open().ensureTopics([{ name: topic, holds: 'state' }])
    await topics.untilServed(topic)
    await use(topic)
    await topics.delete(...(await topics.list()).filter((name) => name.startsWith(topic)))
  },
  async outsider({ stack }, use) {
    const { start, close } = outsiders(stack.brokers)
    await use(start)
    await close()
  },
  async wire({ stack }, use) {
    const proxy = await startWireProxy(stack)
    await use(proxy)
    await proxy.close()
  },
})

export const textTable = (store: Store, topic: string) => store.table(topic, ({ value }) => value?.toString())

export async function replayed(store: Store, topic: string) {
  const table = textTable(store, topic)
  await table.whenReady()
  return table
}

export const rowsOf = (table: Table<string>) => Object.fromEntries(table.entries())

/** One process's table and writer, with a compare-and-set on top. */
export async function replica(store: Store, topic: string, transactionalId: string | null = topic) {
  const table = await replayed(store, topic)
  const writer = store.writer({ transactionalId, guards: [table] })
  const swap = (key: string, from: string | undefined, to: string | null, ...more: Write['messages']) =>
    writer.write({
      locks: [key],
      check() {
        if (table.get(key) !== from) throw new Error('stale')
      },
      messages: [{ topic, key, value: to }, ...more],
    })
  return { table, writer, swap }
}
