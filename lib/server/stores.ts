import type { Logger } from 'pino'
import type { Settings } from '@/lib/settings/schema'
import { openStore, type Store } from '@/prisma-free-state'

export interface Stores {
  /** The Kafka cluster of Patchbay's own topics. */
  store: Store
  storeOf(alias: string | undefined): Store
  close(): Promise<void>
}

/** One store for each Kafka cluster in the settings. None connects before it is used. */
export function openStores({ kafka, kafkaClusters }: Settings, log: Logger): Stores {
  const open = ({ brokers }: { brokers: string[] }): Store => openStore({ brokers, clientId: 'patchbay', log })
  const store = open(kafka)
  const others = new Map(Object.entries(kafkaClusters).map(([alias, cluster]) => [alias, open(cluster)]))
  return {
    store,
    storeOf: (alias) => (alias && others.get(alias)) || store,
    close: async () => void (await Promise.all([store, ...others.values()].map((each) => each.close()))),
  }
}
