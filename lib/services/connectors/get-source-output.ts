import type { Caller } from '@/lib/domain/access/caller'
import type { SourceOutput } from '@/lib/domain/catalog/editing/sink-for-source'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { policyInput } from '@/lib/domain/policy/evaluate'
import { clusterOf, type App } from '@/lib/services/app'
import { recordTopics } from '@/lib/domain/topics/source-topics'
import { topicsRevealValues } from '@/lib/domain/topics/topic-usage'
import { policyContextOf } from '@/lib/services/save/policy-context'
import { findConnector } from './get'

const CALL_MS = 2500

/** What a new sink needs to know of a source. Undefined if there is no such source. */
export async function getSourceOutput(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
): Promise<SourceOutput | undefined> {
  const connector = findConnector(app, caller, connectorKey)
  if (!connector) return undefined
  const { name, team, config } = connector
  const cluster = clusterOf(app, connectorKey.cluster)
  const subject = policyInput(policyContextOf(app, cluster), { name, team, config, secretKeys: new Set() })
  if (subject.direction !== 'source') return undefined
  const seen = topicsRevealValues(config)
    ? undefined
    : await cluster.connect.activeTopics(name, { timeoutMs: CALL_MS }).catch(() => undefined)
  return { name, config, ...recordTopics(subject, seen ?? []) }
}
