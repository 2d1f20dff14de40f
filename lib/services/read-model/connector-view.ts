import type { Plugins } from '@/lib/adapters/connect/plugins'
import { declare, revisionOf, type Declared } from '@/lib/adapters/records/declared'
import { marksOf } from '@/lib/adapters/records/marks'
import type { Revision } from '@/lib/adapters/records/revision'
import { activityOf, seenOf } from '@/lib/adapters/records/status'
import { syncOf } from '@/lib/adapters/records/sync'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { iso } from '@/lib/base/time'
import type { Cluster } from '@/lib/contract/schemas/cluster'
import { findHazards, withoutSecretFixes } from '@/lib/domain/catalog/hazards/hazards'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'
import { unknownState } from '@/lib/domain/connector/health'
import type { Connector } from '@/lib/domain/connector/view'
import { WARNING_LABELS, type Warning } from '@/lib/domain/connector/warning'
import { pinIn, resolveVersion } from '@/lib/domain/plugins/plugin-version'
import { evaluatePolicy } from '@/lib/domain/policy/evaluate'
import { allMarks, type Marks } from '@/lib/domain/secrets/marks'
import { scrubMessages } from '@/lib/domain/secrets/scrub'
import { HIDDEN, hideSecrets } from '@/lib/domain/secrets/secrets'
import { isoTime } from '@/lib/services/clusters/list'
import { policyContextOf } from '@/lib/services/save/policy-context'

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

type Findings = Pick<Connector, 'violations' | 'hazards'>

/** By the stored config, which is replaced and never changed. So policy runs once for a revision, and not at each read. */
const findings = new WeakMap<Config, Findings & { inputs: string }>()

function findingsOf(runtime: Runtime, cluster: ClusterRuntime, connector: Connector, declared: Declared): Findings {
  const { name, team, config: shown, markedSecret } = connector
  const secretKeys = new Set(Object.keys(shown).filter((key) => shown[key] === HIDDEN))
  const config = declared.kind === 'live' ? declared.config : shown
  const violations = evaluatePolicy(policyContextOf(runtime, cluster), { name, team, config, secretKeys })
  const found = declared.kind === 'live' ? configHazards(cluster.plugins, config) : []
  return { hazards: withoutSecretFixes(found, secretKeys), violations: scrubMessages(violations, config, markedSecret) }
}

/** Joins what is declared for a name with what the worker has seen of it. Undefined if there is nothing to show. */
export function connectorView(runtime: Runtime, cluster: ClusterRuntime, name: string): Connector | undefined {
  const declared = declare({ cluster: cluster.name, name }, cluster.stored(name), runtime.keyring)
  const connector = join(runtime, cluster, name, declared)
  if (!connector || Object.keys(connector.config).length === 0) return connector
  const record = (declared.kind === 'absent' ? undefined : declared.record) ?? cluster.stored(name).claim?.record
  const stored = record?.config ?? seenOf(runtime.status, cluster.name, name)?.config ?? {}
  const inputs = [
    cluster.plugins.generation,
    declared.kind,
    connector.sync === 'unmanaged',
    connector.team,
    ...connector.markedSecret,
  ].join('\0')
  if (findings.get(stored)?.inputs !== inputs)
    findings.set(stored, { ...findingsOf(runtime, cluster, connector, declared), inputs })
  const { violations, hazards } = findings.get(stored)!
  return { ...connector, violations, hazards }
}

const gravest = ([first]: Warning[]): string | null => (first ? WARNING_LABELS[first.kind] : null)

function join(runtime: Runtime, cluster: ClusterRuntime, name: string, declared: Declared): Connector | undefined {
  const { claim, removed } = cluster.stored(name)
  const seen = seenOf(runtime.status, cluster.name, name)
  const record = (declared.kind === 'absent' ? undefined : declared.record) ?? claim?.record
  const markedSecret = marksOf(cluster.stored(name))
  const revision = revisionOf(declared)
  const isSeen = seen?.revision === revision
  const status = syncOf(
    { declared, claim, review: cluster.settings.review },
    {
      // Without a claim, only a record that says `unmanaged` was written after the last deletion.
      exists: !!seen?.exists && (!!claim || seen.sync === 'unmanaged'),
      compare: () => ({ sync: isSeen ? seen.sync : 'pending' }),
    },
  )
  if (!status) return undefined

  const stored = (seen?.exists && activityOf(runtime.status, cluster.name, name)?.warnings) || []
  const warnings = stored.map((warning) => ({ ...warning, since: iso(warning.since) }))
  const base: Connector = {
    sync: status.sync,
    name,
    cluster: cluster.name,
    team: record?.team ?? null,
    state: record?.state ?? 'running',
    revision,
    config: record ? shownConfig(cluster, record, markedSecret) : {},
    markedSecret,
    health: seen?.health ?? 'unknown',
    message: status.reason ?? seen?.note?.summary ?? null,
    warning: seen?.warning ?? gravest(warnings),
    warnings,
    reportedState:
      (seen?.instance && seen.health === 'unknown' && unknownState([seen.instance, ...seen.tasks])) || null,
    changedAt: declared.kind === 'absent' ? null : isoTime(declared.at),
    changedBy: declared.kind === 'absent' ? null : (declared.record?.author ?? null),
    lastSeen: null,
    violations: [],
    hazards: [],
  }

  if (declared.kind === 'live' && !isSeen) {
    const health = seen?.exists && seen.health !== 'running' ? seen.health : 'starting'
    return { ...base, health, message: status.reason ?? null, warning: gravest(warnings) }
  }
  if (declared.kind !== 'absent' || status.sync === 'orphaned') return base
  if (status.sync === 'deleting') {
    const by = removed?.id === declared.order?.id ? removed : undefined
    const message = seen?.sync === 'deleting' ? base.message : null
    return { ...base, message, changedAt: isoTime(by?.at), changedBy: by?.approver ?? by?.author ?? null }
  }
  const state = base.health === 'paused' || base.health === 'stopped' ? base.health : 'running'
  // The worker hid what was secret when it looked.
  const config = seen?.config && hideSecrets(seen.config, cluster.plugins.knownSecretKeys(seen.config, markedSecret))
  return { ...base, team: null, state, config: config ?? base.config }
}

/** Without a worker that hears from Connect, the last health seen says nothing about the present. */
export function withClusterCondition(connector: Connector, cluster: Cluster): Connector {
  return cluster.condition === 'ok'
    ? connector
    : {
        ...connector,
        health: 'unknown',
        warning: gravest(connector.warnings),
        reportedState: null,
        lastSeen: cluster.lastSeen,
      }
}

/** The hazards of an opened config, on the version of its plugin that a cluster would run. */
export const configHazards = (plugins: Plugins, config: Config): Hazard[] =>
  findHazards(config, resolveVersion(plugins.versions(connectorClass(config)), pinIn(config, '')))
