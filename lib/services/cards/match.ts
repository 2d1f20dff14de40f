import type { BoundCard } from '@/lib/domain/catalog/card'
import type { Config } from '@/lib/domain/connector/config'
import { clusterOf, type App } from '@/lib/services/app'
import { cardForConfig } from './offers'

/** The card for a config that may never have been saved, whose plugin's definition is then still to be fetched. */
export async function matchCard(app: App, cluster: string, config: Config): Promise<BoundCard | undefined> {
  await clusterOf(app, cluster).plugins.ensure(config)
  return cardForConfig(app, cluster, config)
}
