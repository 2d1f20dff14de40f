import type { SourceOutput } from '@/lib/catalog/sink-for-source'
import type { Caller } from '@/lib/connector/caller'
import { subjectOf } from '@/lib/policy/judge'
import { clusterOf, type App, type Place } from './app'
import { recordTopics } from './flow/source-topics'
import { topicsRevealValues } from './flow/wiring'
import { findConnector } from './get-connector'
import { surroundingsOf } from './surroundings'

const CALL_MS = 2500

/** What a new sink needs to know of a source. Undefined if there is no such source. */
export async function getSourceOutput(app: App, caller: Caller, place: Place): Promise<SourceOutput | undefined> {
  const connector = findConnector(app, caller, place)
  if (!connector) return undefined
  const { name, team, config } = connector
  const cluster = clusterOf(app, place.cluster)
  const subject = subjectOf(surroundingsOf(app, cluster), { name, team, config, secretKeys: new Set() })
  if (subject.direction !== 'source') return undefined
  const seen = topicsRevealValues(config)
    ? undefined
    : await cluster.connect.activeTopics(name, { timeoutMs: CALL_MS }).catch(() => undefined)
  return { name, config, ...recordTopics(subject, seen ?? []) }
}
