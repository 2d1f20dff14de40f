import { isConnectError } from '@/lib/adapters/connect/errors'
import { fingerprintOf } from '@/lib/adapters/records/adoption'
import type { ClusterRuntime } from '@/lib/adapters/runtime'
import { notAttempted, Problem } from '@/lib/base/problem'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorStatus } from '@/lib/domain/connector/health'

export interface ConnectorInConnect {
  /** With its secrets in clear, unless Connect masks them. */
  config: Config
  status: ConnectorStatus | undefined
  fingerprint: string
}

/** Reads the whole cluster with the calls that the worker uses, so that the two see the same configs. */
export async function readConnect({
  name: cluster,
  connect,
}: ClusterRuntime): Promise<(name: string) => ConnectorInConnect> {
  const away = notAttempted(`Kafka Connect on ${cluster} does not answer. Nothing was saved.`)
  const [{ kafkaClusterId }, healthy, configs, statuses] = await Promise.all([
    connect.root(),
    connect.healthy(),
    connect.configs(),
    connect.statuses(),
  ]).catch((error: unknown) => {
    throw isConnectError(error) ? away : error
  })
  // Cut off from its broker, Connect goes on reporting what it last knew.
  if (!healthy) throw away

  return (name) => {
    const config = configs.get(name)
    if (!config) throw new Problem('conflict', 'Kafka Connect has no config for it: it has been deleted there.')
    return { config, status: statuses.get(name) ?? undefined, fingerprint: fingerprintOf(kafkaClusterId, config) }
  }
}
