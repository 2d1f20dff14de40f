import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { runPrefix } from '@/lib/domain/connector/names'
import type { ClusterPolicy } from '@/lib/domain/policy/rule'
import { kafkaOf } from './fill-in'

export function policyContextOf(
  { settings, topics }: Pick<Runtime, 'settings' | 'topics'>,
  cluster: ClusterRuntime,
): ClusterPolicy {
  const registries = Object.keys(settings.clusters).map((name) => topics.registry(name))
  const own = [...registries, topics.status, topics.control, topics.history, topics.sessions]
  return {
    cluster: cluster.name,
    plugins: cluster.plugins.list ?? [],
    definition: (className) => cluster.plugins.definition(className),
    teams: cluster.rights.teams,
    kafkaClusters: settings.kafkaClusters,
    kafka: kafkaOf(settings, cluster.name),
    cards: Object.values(settings.cards),
    internalTopics: [...own, `${runPrefix(settings.kafka.topicPrefix)}*`, ...settings.policy.internalTopics],
    forbidLiteralSecrets: cluster.settings.forbidLiteralSecrets,
    scopes: settings.policy.rules,
  }
}
