import type { Logger } from 'pino'
import type { Registry as Metrics } from 'prom-client'
import type { Stored } from '@/lib/adapters/records/replay'
import type { ClusterRights } from '@/lib/domain/access/access'
import type { Cluster } from '@/lib/domain/connector/view'
import { siteOf } from '@/lib/tools/doctor/finding'
import { Monitor } from '@/lib/tools/doctor/monitor'
import type { Store } from '@/prisma-free-state/types'
import { ConnectClient } from './connect/client'
import { Plugins } from './connect/plugins'
import { Lag } from './lag/lag'
import { createInstruments, type Instruments } from './metrics/instruments'
import { decodeControl, removedOf, type ControlTable } from './records/control'
import { Keyring } from './records/keyring'
import { registryDecoder, type RegistryTable } from './records/registry'
import type { Signer } from './records/signature'
import { claimKey, claimOf, decodeStatus, type StatusTable } from './records/status'
import { topicNames, type Topics } from './records/topics'
import { rightsOn } from './settings/rights'
import type { ClusterSettings, Settings } from './settings/schema'

/** One Kafka Connect cluster and its registry. */
export interface ClusterRuntime {
  name: string
  settings: ClusterSettings
  rights: ClusterRights
  registry: RegistryTable
  signer: Signer
  connect: ConnectClient
  plugins: Plugins
  /** Every condition that `describeCluster` has given out since `Views` last looked. */
  conditionsRead: Set<Cluster['condition']>
  /** The rows that concern one name, for `declare`. */
  stored(name: string): Stored
}

/** What the web and the worker share, once per process. */
export interface Runtime {
  settings: Settings
  log: Logger
  metrics: Metrics
  instruments: Instruments
  keyring: Keyring
  store: Store
  /** The store of one of the settings' `kafkaClusters` or, without an alias, the registry's. */
  storeOf(alias: string | undefined): Store
  topics: Topics
  status: StatusTable
  control: ControlTable
  clusters: Map<string, ClusterRuntime>
  lag: Lag
  monitor: Monitor
}

/** Resolves once every table has been replayed. The topics must exist. */
export async function openRuntime(
  base: Pick<Runtime, 'settings' | 'log' | 'metrics' | 'store' | 'storeOf'>,
  settingsFile: string,
  signal: AbortSignal,
): Promise<Runtime> {
  const { settings, store, log } = base
  const topics = topicNames(settings)
  const keyring = new Keyring(settings.keys)
  const instruments = createInstruments(base.metrics, settings)
  const status = store.table(topics.status, decodeStatus)
  const control = store.table(topics.control, decodeControl)

  const clusters = Object.entries(settings.clusters).map(([cluster, clusterSettings]): ClusterRuntime => {
    const signer = { cluster, keyring }
    const registry = store.table(topics.registry(cluster), registryDecoder(signer))
    const connect = new ConnectClient(
      clusterSettings,
      (kind) => instruments.connectErrors.inc({ cluster, kind }),
      log.child({ cluster }),
    )
    return {
      name: cluster,
      settings: clusterSettings,
      rights: rightsOn(settings, cluster),
      registry,
      signer,
      connect,
      plugins: new Plugins(connect, log.child({ cluster }), settings.secretKeyPatterns),
      conditionsRead: new Set(),
      stored: (name) => ({
        row: registry.get(name),
        removed: removedOf(control, cluster, name),
        claim: claimOf(status, cluster, name),
        unreadableClaim: status.get(claimKey(cluster, name))?.kind === 'unreadable',
      }),
    }
  })

  await Promise.all([status, control, ...clusters.map(({ registry }) => registry)].map((table) => table.whenReady()))
  const runtime = {
    ...base,
    instruments,
    keyring,
    topics,
    status,
    control,
    clusters: new Map(clusters.map((cluster) => [cluster.name, cluster])),
  }
  const monitor = new Monitor(runtime, siteOf(settings, settingsFile))
  void monitor.run(signal)
  return { ...runtime, monitor, lag: new Lag(runtime, signal) }
}
