import { ConnectClient } from '@/lib/adapters/connect/client'
import { Plugins } from '@/lib/adapters/connect/plugins'
import { DeadLetters } from '@/lib/adapters/dead-letters/dead-letters'
import { createInstruments } from '@/lib/adapters/metrics/instruments'
import { decodeControl, removedOf } from '@/lib/adapters/records/control'
import { Keyring } from '@/lib/adapters/records/keyring'
import { registryDecoder } from '@/lib/adapters/records/registry'
import { claimKey, claimOf, decodeStatus } from '@/lib/adapters/records/status'
import { topicNames } from '@/lib/adapters/records/topics'
import type { ClusterRuntime, Runtime } from '@/lib/adapters/runtime'
import { PayloadDecoder } from '@/lib/adapters/schema-registry/decoder'
import { rightsOn } from '@/lib/adapters/settings/rights'
import { Traffic } from '@/lib/adapters/traffic/traffic'
import { policyContextOf } from '@/lib/services/save/policy-context'
import { commandArgs } from '@/lib/tools/doctor/finding'
import { IncidentMonitor } from '@/lib/tools/doctor/monitor'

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
      decoder: new PayloadDecoder(clusterSettings.schemaRegistry),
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
  const monitor = new IncidentMonitor(runtime, commandArgs(settings, settingsFile))
  void monitor.run(signal)
  const traffic = new Traffic(runtime, (name) => policyContextOf(runtime, runtime.clusters.get(name)!), signal)
  const { lag } = traffic
  return { ...runtime, monitor, traffic, lag, deadLetters: new DeadLetters({ ...runtime, lag }, signal) }
}
