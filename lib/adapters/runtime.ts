import type { Logger } from 'pino'
import type { Registry as Metrics } from 'prom-client'
import type { Stored } from '@/lib/adapters/records/replay'
import type { Finding } from '@/lib/contract/schemas/checkup'
import type { Cluster } from '@/lib/contract/schemas/cluster'
import type { ClusterRights } from '@/lib/domain/access/access'
import type { Store } from '@/prisma-free-state/types'
import type { ConnectClient } from './connect/client'
import type { Plugins } from './connect/plugins'
import type { DeadLetters } from './dead-letters/dead-letters'
import type { Lag } from './lag/lag'
import type { Instruments } from './metrics/instruments'
import type { ControlTable } from './records/control'
import type { Keyring } from './records/keyring'
import type { RegistryTable } from './records/registry'
import type { Signer } from './records/signature'
import type { StatusTable } from './records/status'
import type { Topics } from './records/topics'
import type { PayloadDecoder } from './schema-registry/decoder'
import type { ClusterSettings, Settings } from './settings/schema'
import type { Traffic } from './traffic/traffic'

/** One Kafka Connect cluster and its registry. */
export interface ClusterRuntime {
  name: string
  settings: ClusterSettings
  rights: ClusterRights
  registry: RegistryTable
  signer: Signer
  connect: ConnectClient
  plugins: Plugins
  decoder: PayloadDecoder
  /** Every condition that `describeCluster` has given out since `Views` last looked. */
  conditionsRead: Set<Cluster['condition']>
  /** The rows that concern one name, for `declare`. */
  stored(name: string): Stored
}

/** Repeats the doctor's cheap checks while the process runs. */
export interface Monitor {
  /** The faults that the last round found, dangers first. */
  readonly incidents: Finding[]
  /** Runs a round now. Callers share one that is under way. */
  check(): Promise<void>
  isMissing(topic: string): boolean
  /** Calls back whenever the incidents have changed. */
  subscribe(listener: () => void): void
}

/** What the web and the worker share, once per process. lib/entry/server/open-runtime.ts builds it. */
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
  traffic: Traffic
  deadLetters: DeadLetters
  lag: Lag
  monitor: Monitor
}
