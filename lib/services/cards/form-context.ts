import { refusalsFor } from '@/lib/domain/access/access'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { Preset } from '@/lib/domain/catalog/preset'
import type { App } from '@/lib/services/app'
import { sinkPatterns } from '@/lib/services/dead-letters/topic-name'

export interface FormContext {
  /** The teams that the caller may create connectors for. */
  teams: { name: string; topicPrefixes: string[] }[]
  admin: boolean
  kafkaClusters: { alias: string; brokers: string[] }[]
  presets: Preset[]
  /** The `topics.regex` of the sinks that exist. */
  sinkPatterns: string[]
}

/** What the catalog and the forms need to know of a cluster and a caller. */
export async function formContext(app: App, caller: Caller, clusterName: string): Promise<FormContext | undefined> {
  const cluster = app.clusters.get(clusterName)
  if (!cluster) return undefined
  const admin = isAdmin(caller)
  return {
    teams: [...cluster.rights.teams]
      .filter(([name]) => !refusalsFor(caller, cluster.rights, name).edit)
      .map(([name, { topicPrefixes }]) => ({ name, topicPrefixes })),
    admin,
    kafkaClusters: Object.entries(app.settings.kafkaClusters).map(([alias, { brokers }]) => ({ alias, brokers })),
    presets: app.settings.clusters[clusterName]?.presets ?? [],
    sinkPatterns: sinkPatterns(app, cluster),
  }
}
