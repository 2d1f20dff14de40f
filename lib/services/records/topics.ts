import { activityOf } from '@/lib/adapters/records/status'
import type { Settings } from '@/lib/adapters/settings/schema'
import { Problem } from '@/lib/base/problem'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { policyInput } from '@/lib/domain/policy/evaluate'
import { recordTopics } from '@/lib/domain/topics/source-topics'
import { topicUsageOf } from '@/lib/domain/topics/topic-usage'
import { clusterOf, type App } from '@/lib/services/app'
import { topicsOf } from '@/lib/services/clusters/list-topics'
import { policyContextOf } from '@/lib/services/save/policy-context'
import type { Store } from '@/prisma-free-state/types'
import type { OwnedConnector } from './access'

export interface ConnectorTopics {
  direction: 'source' | 'sink'
  /** The Kafka cluster that has them. */
  store: Store
  topics: string[]
}

/** Patchbay connects only to addresses of the settings, so a config's own brokers have to be among those. */
function aliasOf(
  { clusters, kafka, kafkaClusters }: Settings,
  cluster: string,
  config: Config,
  key: string,
): string | undefined {
  const [own, addresses] = [clusters[cluster]!.kafka, splitList(config[key])]
  const has = ({ brokers }: { brokers: string[] }): boolean => addresses.every((address) => brokers.includes(address))
  if (has(own ? kafkaClusters[own]! : kafka)) return own
  const alias = Object.keys(kafkaClusters).find((name) => has(kafkaClusters[name]!))
  if (alias || has(kafka)) return alias
  throw new Problem(
    'conflict',
    `Its topics are on the brokers that ${key} names. Patchbay reads those only if the settings' kafkaClusters have them.`,
  )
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
  const store = app.storeOf(aliasOf(app.settings, cluster, input.config, key))
  const reported = activityOf(app.status, cluster, name)?.topics ?? []
  if (direction === 'source') return { direction, store, topics: recordTopics(input, reported).topics }

  const { reads, askConnect } = topicUsageOf(input)
  const known = reads.some(({ fits }) => fits) ? await topicsOf(store) : []
  // A consumer's pattern leaves out Kafka's own topics.
  const read = reads.flatMap(({ label, fits }) =>
    fits ? known.filter((each) => !each.startsWith('__') && fits(each)) : label,
  )
  return { direction, store, topics: [...new Set([...read, ...(askConnect ? reported : [])])] }
}
