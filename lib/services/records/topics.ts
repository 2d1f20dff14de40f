import { activityOf } from '@/lib/adapters/records/status'
import { Problem, refuseIf } from '@/lib/base/problem'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { policyInput } from '@/lib/domain/policy/evaluate'
import { recordTopics } from '@/lib/domain/topics/source-topics'
import { topicUsageOf } from '@/lib/domain/topics/topic-usage'
import { clusterOf, type App } from '@/lib/services/app'
import { topicsOf } from '@/lib/services/clusters/list-topics'
import { policyContextOf } from '@/lib/services/save/policy-context'
import type { Store } from '@/prisma-free-state/types'
import { recordsOff, type OwnedConnector } from './access'

export interface ConnectorTopics {
  direction: 'source' | 'sink'
  topics: string[]
  /** The Kafka cluster that has them. It throws if Patchbay may not read there. */
  store(): Store
}

/** Patchbay connects only to addresses of the settings, so a config's own brokers have to be among those. */
function storeAt(app: App, cluster: string, key: string, addresses: string[]): Store {
  const { kafka, kafkaClusters } = app.settings
  const own = clusterOf(app, cluster).settings.kafka
  const hasThem = (alias: string | undefined): boolean =>
    addresses.every((address) => (alias ? kafkaClusters[alias]! : kafka).brokers.includes(address))
  if (hasThem(own)) return app.storeOf(own)
  const aliases = [...Object.keys(kafkaClusters), undefined].filter(hasThem)
  if (aliases.length === 0) {
    const message = `Its topics are on the brokers that ${key} names. Patchbay reads those only if the settings' kafkaClusters have them.`
    throw new Problem('conflict', message)
  }
  // A mirror must not lead around the switch of the Connect cluster that uses its target.
  for (const other of app.clusters.values()) if (hasThem(other.settings.kafka)) refuseIf('forbidden', recordsOff(other))
  return app.storeOf(aliases[0])
}

/** The topics that a sink reads, or that hold a source's records. A dead-letter topic is not among them. */
export async function connectorTopics(
  app: App,
  connector: OwnedConnector & { config: Config },
): Promise<ConnectorTopics> {
  const { cluster, name, team, config } = connector
  const policy = policyContextOf(app, clusterOf(app, cluster))
  const input = policyInput(policy, { name, team, config, secretKeys: new Set() })
  const direction = input.direction === 'sink' ? 'sink' : 'source'
  const key = `${direction === 'sink' ? 'consumer' : 'producer'}.override.bootstrap.servers`
  const store = (): Store => storeAt(app, cluster, key, splitList(input.config[key]))
  const reported = activityOf(app.status, cluster, name)?.topics ?? []
  if (direction === 'source') return { direction, store, topics: recordTopics(input, reported).topics }

  const { reads, askConnect } = topicUsageOf(input)
  const known = reads.some(({ fits }) => fits) ? await topicsOf(store()) : []
  // A consumer's pattern leaves out Kafka's own topics.
  const read = reads.flatMap(({ label, fits }) =>
    fits ? known.filter((each) => !each.startsWith('__') && fits(each)) : label,
  )
  return { direction, store, topics: [...new Set([...read, ...(askConnect ? reported : [])])] }
}
