import { Gauge } from 'prom-client'
import { checkedRow } from '@/lib/adapters/records/replay'
import { activityOf, claimOf, heartbeatOf, splitKey, type Seen } from '@/lib/adapters/records/status'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { describeCluster } from '@/lib/services/clusters/list'

type Labels = Record<string, string>
type Report = (labels: Labels, value: number) => void

const CONNECTOR = ['cluster', 'connector', 'team']

const secondsSince = (at: number): number => Math.max(0, Date.now() - at) / 1000

/** Registers the metrics that are read from memory at a scrape. None calls Kafka or Connect, or opens a config. */
export function registerGauges(runtime: Runtime): void {
  const { status, control, clusters, instruments } = runtime
  const tables = [status, control, ...[...clusters.values()].map(({ registry }) => registry)]

  function gauge(name: string, help: string, labelNames: string[], read: (report: Report) => void): void {
    new Gauge({
      name: `patchbay_${name}`,
      help,
      labelNames,
      registers: [runtime.metrics],
      collect() {
        this.reset()
        read((labels, value) => this.set(labels, value))
      },
    })
  }

  /** Only a cluster's leader reports its connectors, so replicas do not multiply their series. */
  const led = (): ClusterRuntime[] => [...clusters.values()].filter(({ name }) => instruments.leading.has(name))

  function labelsOf(cluster: ClusterRuntime, connector: string): Labels {
    const row = checkedRow(cluster.stored(connector))
    const team = row?.kind === 'record' ? row.record.team : claimOf(status, cluster.name, connector)?.team
    return { cluster: cluster.name, connector, team: team ?? '' }
  }

  function* sightings({ name: cluster }: ClusterRuntime): Generator<[string, Seen]> {
    for (const [key, row] of status.entries())
      if (row.kind === 'seen' && key.startsWith(`seen/${cluster}/`)) yield [splitKey(key).name, row.value]
  }

  gauge('connector_sync', '1 for the sync that a connector has.', [...CONNECTOR, 'sync'], (report) => {
    for (const cluster of led()) {
      const unseen = new Map(cluster.registry.entries())
      for (const [name, seen] of sightings(cluster)) {
        const row = checkedRow(cluster.stored(name))
        const behind = row?.kind === 'record' && row.record.revision !== seen.revision
        report({ ...labelsOf(cluster, name), sync: behind ? 'pending' : seen.sync }, 1)
        unseen.delete(name)
      }
      for (const [name, { kind }] of unseen)
        if (kind !== 'tombstone')
          report({ ...labelsOf(cluster, name), sync: kind === 'unreadable' ? 'frozen' : 'pending' }, 1)
    }
  })
  gauge('connector_health', '1 for the health that a connector has.', [...CONNECTOR, 'health'], (report) => {
    for (const cluster of led()) {
      const known = describeCluster(runtime, cluster).condition === 'ok'
      for (const [name, { health }] of sightings(cluster))
        report({ ...labelsOf(cluster, name), health: known ? health : 'unknown' }, 1)
    }
  })
  gauge('sink_lag_records', 'Records that a sink has not committed.', CONNECTOR, (report) => {
    for (const cluster of led())
      for (const [name, { total }] of runtime.lag.entries(cluster.name))
        if (total !== null) report(labelsOf(cluster, name), total)
  })
  gauge('connector_warning', '1 for each warning that a connector has.', [...CONNECTOR, 'warning'], (report) => {
    for (const cluster of led())
      for (const [name] of sightings(cluster))
        for (const { kind } of activityOf(status, cluster.name, name)?.warnings ?? [])
          report({ ...labelsOf(cluster, name), warning: kind }, 1)
  })
  gauge('sink_dead_letters', "A sink's dead letters that are not dealt with.", CONNECTOR, (report) => {
    for (const cluster of led())
      for (const [name] of runtime.lag.entries(cluster.name)) {
        const letters = runtime.deadLetters.count(cluster.name, name)
        if (letters) report(labelsOf(cluster, name), letters.count)
      }
  })
  gauge('connector_records_per_second', 'The rate at which records move, by offsets.', CONNECTOR, (report) => {
    for (const cluster of led())
      for (const [name, { perSecond }] of runtime.traffic.entries(cluster.name))
        if (perSecond !== null) report(labelsOf(cluster, name), perSecond)
  })

  gauge('leader', '1 if this process leads the cluster.', ['cluster'], (report) => {
    for (const cluster of clusters.keys()) report({ cluster }, Number(instruments.leading.has(cluster)))
  })
  gauge('cluster_condition', '1 for the condition that a cluster is in.', ['cluster', 'condition'], (report) => {
    for (const cluster of clusters.values())
      report({ cluster: cluster.name, condition: describeCluster(runtime, cluster).condition }, 1)
  })
  gauge('incident', '1 for each incident that lasts.', ['check', 'subject', 'level'], (report) => {
    for (const { check, subject, level } of runtime.monitor.incidents) report({ check, subject, level }, 1)
  })
  gauge('heartbeat_age_seconds', "Since the leader's last heartbeat; +Inf if there is none.", ['cluster'], (report) => {
    for (const cluster of clusters.keys()) {
      const beat = heartbeatOf(status, cluster)
      report({ cluster }, beat ? secondsSince(beat.at) : Infinity)
    }
  })
  gauge('replay_lag_records', 'Records of a topic that this process has yet to read.', ['topic'], (report) => {
    for (const { topic, lag } of tables) report({ topic }, lag)
  })
  gauge('kafka_silence_seconds', 'Since Kafka last answered a fetch of a topic.', ['topic'], (report) => {
    for (const { topic, lastContact } of tables) report({ topic }, secondsSince(lastContact))
  })
  gauge('token_expiry_seconds', 'Until a service token expires; negative once it has.', ['token'], (report) => {
    const left = new Map<string, number>()
    // Entries share a name while one replaces another. The older counts until it is taken out.
    for (const { name, expires } of runtime.settings.auth.serviceTokens)
      if (expires) left.set(name, Math.min(left.get(name) ?? Infinity, (Date.parse(expires) - Date.now()) / 1000))
    for (const [token, seconds] of left) report({ token }, seconds)
  })
  gauge('open_requests', 'Requests that wait for a review.', ['cluster'], (report) => {
    const open = [...control.entries()].flatMap(([, { kind, value }]) =>
      kind === 'request' && value.status === 'open' ? [value.cluster] : [],
    )
    for (const cluster of clusters.keys()) report({ cluster }, open.filter((each) => each === cluster).length)
  })
}
