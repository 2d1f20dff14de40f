import type { Logger } from 'pino'
import type { KafkaAccess } from '@/lib/adapters/settings/connections'
import type { Settings } from '@/lib/adapters/settings/schema'
import { openStore, type Store } from '@/prisma-free-state'
import { accessOf } from './access'

export interface Stores {
  /** The Kafka cluster of Patchbay's own topics. */
  store: Store
  storeOf(alias: string | undefined): Store
  close(): Promise<void>
}

/** One store for each Kafka cluster in the settings. None connects before it is used. */
export function openStores({ kafka, kafkaClusters }: Pick<Settings, 'kafka' | 'kafkaClusters'>, log: Logger): Stores {
  const open = (cluster: KafkaAccess & { brokers: string[] }): Store =>
    openStore({ brokers: cluster.brokers, ...accessOf(cluster), clientId: 'patchbay', log })
  const store = open(kafka)
  const others = new Map(Object.entries(kafkaClusters).map(([alias, cluster]) => [alias, open(cluster)]))
  return {
    store,
    storeOf: (alias) => (alias && others.get(alias)) || store,
    close: async () => void (await Promise.all([store, ...others.values()].map((each) => each.close()))),
  }
}
