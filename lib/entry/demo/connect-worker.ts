import { mkdirSync, rmSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { answersOk } from './child'
import { type JvmOptions, startJvm, writeProperties } from './jvm'

export interface ConnectWorkerOptions extends JvmOptions {
  port: number
  brokers: string[]
  /** One folder of JARs per plugin. MirrorMaker and the file connectors are always there. */
  plugins: string[]
  /** The only folder that `${file:…}` references may read. */
  secretsDir: string
  /** Names the Connect cluster, and starts the names of its three topics. */
  groupId?: string
  /** What messages call the process. */
  name?: string
}

export type ConnectWorker = ReturnType<typeof startConnectWorker>

/** Starts a distributed-mode worker on loopback. It waits for its broker, so the two can start together. */
export function startConnectWorker(options: ConnectWorkerOptions) {
  const { dir, port, brokers, plugins, secretsDir, groupId = 'connect' } = options
  const url = `http://127.0.0.1:${port}`
  mkdirSync(secretsDir, { recursive: true })
  const settings = writeProperties(join(dir, 'worker.properties'), {
    'bootstrap.servers': brokers.join(),
    'group.id': groupId,
    listeners: url,
    'key.converter': 'org.apache.kafka.connect.storage.StringConverter',
    'value.converter': 'org.apache.kafka.connect.storage.StringConverter',
    'config.storage.topic': `${groupId}-configs`,
    'config.storage.replication.factor': 1,
    'offset.storage.topic': `${groupId}-offsets`,
    'offset.storage.replication.factor': 1,
    'offset.storage.partitions': 1,
    'status.storage.topic': `${groupId}-status`,
    'status.storage.replication.factor': 1,
    'status.storage.partitions': 1,
    'offset.flush.interval.ms': 1000,
    'scheduled.rebalance.max.delay.ms': 0,
    'plugin.path': linkPlugins(join(dir, 'plugins'), plugins),
    'plugin.discovery': 'service_load',
    'config.providers': 'file',
    'config.providers.file.class': 'org.apache.kafka.common.config.provider.FileConfigProvider',
    'config.providers.file.param.allowed.paths': secretsDir,
    ...options.properties,
  })
  // A connector with no credentials must not fall back on the cloud identity of the host.
  const env = { NO_GCE_CHECK: 'true', AWS_EC2_METADATA_DISABLED: 'true', ...options.env }
  const main = ['org.apache.kafka.connect.cli.ConnectDistributed', settings]
  const child = startJvm(options.name ?? 'Kafka Connect', main, { ...options, env })
  return { ...child, url, ready: () => child.waitUntil(() => answersOk(`${url}/health`)) }
}

function linkPlugins(folder: string, plugins: string[]): string {
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  for (const plugin of plugins) symlinkSync(plugin, join(folder, basename(plugin)))
  return folder
}
