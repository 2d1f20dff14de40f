import { declare, type Declared } from '@/lib/adapters/records/declared'
import { marksOf } from '@/lib/adapters/records/marks'
import type { Revision } from '@/lib/adapters/records/revision'
import { seenOf } from '@/lib/adapters/records/status'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { withoutSecretFixes } from '@/lib/domain/catalog/hazards/hazards'
import type { Config } from '@/lib/domain/connector/config'
import { unknownState } from '@/lib/domain/connector/health'
import type { Cluster, Connector } from '@/lib/domain/connector/view'
import { judge } from '@/lib/domain/policy/judge'
import { allMarks, type Marks } from '@/lib/domain/secrets/marks'
import { scrubMessages } from '@/lib/domain/secrets/scrub'
import { HIDDEN, hideSecrets } from '@/lib/domain/secrets/secrets'
import { isoTime } from '@/lib/services/clusters/list'
import { policyContextOf } from '@/lib/services/save/policy-context'
import { revisionHazards } from './config-hazards'

/**
 * A revision's config for output. What we wrote was sealed with its definition at hand, so it can be shown without
 * one. An outside write cannot. `laterMarks` were made after the revision was.
 */
export function shownConfig({ plugins }: ClusterRuntime, revision: Revision, laterMarks: Marks = []): Config {
  const { config, author } = revision
  const marks = allMarks(revision.markedSecret, laterMarks)
  return hideSecrets(
    config,
    author === null ? plugins.secretKeys(config, marks) : plugins.knownSecretKeys(config, marks),
  )
}

/** Joins what is declared for a name with what the worker has seen of it. Undefined if there is nothing to show. */
export function connectorView(runtime: Runtime, cluster: ClusterRuntime, name: string): Connector | undefined {
  const declared = declare({ cluster: cluster.name, name }, cluster.stored(name), runtime.keyring)
  const connector = join(runtime, cluster, name, declared)
  if (!connector || Object.keys(connector.config).length === 0) return connector
  const { team, config: shown } = connector
  const secretKeys = new Set(Object.keys(shown).filter((key) => shown[key] === HIDDEN))
  const config = declared.kind === 'live' ? declared.config : shown
  const violations = judge(policyContextOf(runtime, cluster), { name, team, config, secretKeys })
  const found = declared.kind === 'live' ? revisionHazards(cluster.plugins, declared.record, config) : []
  const hazards = withoutSecretFixes(found, secretKeys)
  return { ...connector, hazards, violations: scrubMessages(violations, config, connector.markedSecret) }
}

function join(runtime: Runtime, cluster: ClusterRuntime, name: string, declared: Declared): Connector | undefined {
  const { claim, removed } = cluster.stored(name)
  const seen = seenOf(runtime.status, cluster.name, name)
  const record = (declared.kind === 'absent' ? undefined : declared.record) ?? claim?.record

  const markedSecret = marksOf(cluster.stored(name))

  const base: Omit<Connector, 'sync'> = {
    name,
    cluster: cluster.name,
    team: record?.team ?? null,
    state: record?.state ?? 'running',
    revision: null,
    config: record ? shownConfig(cluster, record, markedSecret) : {},
    markedSecret,
    health: seen?.health ?? 'unknown',
    message: seen?.note?.summary ?? null,
    warning: seen?.warning ?? null,
    reportedState:
      (seen?.instance && seen.health === 'unknown' && unknownState([seen.instance, ...seen.tasks])) || null,
    changedAt: declared.kind === 'absent' ? null : isoTime(declared.at),
    changedBy: declared.kind === 'absent' ? null : (declared.record?.author ?? null),
    lastSeen: null,
    violations: [],
    hazards: [],
  }

  if (declared.kind === 'frozen')
    return { ...base, revision: declared.revision, sync: 'frozen', message: declared.reason }
  if (declared.kind === 'live') {
    const { revision } = declared.record
    if (seen?.revision === revision) return { ...base, revision, sync: seen.sync }
    return {
      ...base,
      revision,
      sync: 'pending',
      health: seen?.exists && seen.health !== 'running' ? seen.health : 'starting',
      message: null,
      warning: null,
    }
  }

  if (claim && declared.order?.outside && cluster.settings.review) {
    const message = 'A tombstone was written straight to the registry, and waits for an admin.'
    return { ...base, sync: 'orphaned', message }
  }
  if (claim && declared.order?.order === 'delete') {
    const by = removed?.id === declared.order.id ? removed : undefined
    const message = seen?.sync === 'deleting' ? base.message : null
    return {
      ...base,
      sync: 'deleting',
      message,
      changedAt: isoTime(by?.at),
      changedBy: by?.approver ?? by?.author ?? null,
    }
  }
  if (claim && !declared.order) {
    const message = 'Its record is gone from the registry, but nobody ordered a deletion, so it is left as it is.'
    return { ...base, sync: 'orphaned', message }
  }
  if (!seen?.exists || !(claim || seen.sync === 'unmanaged')) return undefined
  const state = seen.health === 'paused' || seen.health === 'stopped' ? seen.health : 'running'
  // The worker hid what was secret when it looked.
  const config = seen.config && hideSecrets(seen.config, cluster.plugins.knownSecretKeys(seen.config, markedSecret))
  return { ...base, sync: 'unmanaged', team: null, state, config: config ?? base.config }
}

/** Without a worker that hears from Connect, the last health seen says nothing about the present. */
export function withClusterCondition(connector: Connector, cluster: Cluster): Connector {
  return cluster.condition === 'ok'
    ? connector
    : { ...connector, health: 'unknown', warning: null, reportedState: null, lastSeen: cluster.lastSeen }
}
