import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { childDied } from './child'
import { type JvmOptions, startJvm, writeProperties } from './jvm'

export interface BrokerOptions extends JvmOptions {
  port: number
  controllerPort: number
  /** Further listeners, each advertised on another port than it listens on, for a proxy to sit between. */
  proxiedListeners?: { port: number; advertisedPort: number }[]
  /** Further listeners, by their protocol. `properties` must hold their keys and logins. */
  securePorts?: Partial<Record<'SSL' | 'SASL_SSL' | 'SASL_PLAINTEXT', number>>
  /** As the storage tool's `--add-scram` takes them. */
  scramUsers?: string[]
}

export type Broker = Awaited<ReturnType<typeof startBroker>>

/** Starts a one-node Kafka on loopback, and formats its storage if `dir` has none. */
export async function startBroker(options: BrokerOptions) {
  const { dir, port, controllerPort, proxiedListeners = [], securePorts = {} } = options
  const listeners = [
    { name: 'PLAINTEXT', port, advertisedPort: port },
    { name: 'CONTROLLER', port: controllerPort, advertisedPort: controllerPort },
    ...proxiedListeners.map((listener, index) => ({ name: `PROXIED${index}`, ...listener })),
    ...Object.entries(securePorts).map(([name, port]) => ({ name, port, advertisedPort: port })),
  ]
  const settings = writeProperties(join(dir, 'server.properties'), {
    'process.roles': 'broker,controller',
    'node.id': 1,
    'controller.quorum.voters': `1@127.0.0.1:${controllerPort}`,
    'controller.listener.names': 'CONTROLLER',
    'inter.broker.listener.name': 'PLAINTEXT',
    listeners: listeners.map((each) => `${each.name}://127.0.0.1:${each.port}`).join(),
    'advertised.listeners': listeners.map((each) => `${each.name}://127.0.0.1:${each.advertisedPort}`).join(),
    'listener.security.protocol.map': listeners
      .map(({ name }) => `${name}:${name in securePorts ? name : 'PLAINTEXT'}`)
      .join(),
    'log.dirs': join(dir, 'data'),
    'num.network.threads': 1,
    'offsets.topic.replication.factor': 1,
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'transaction.state.log.num.partitions': 1,
    'group.initial.rebalance.delay.ms': 0,
    'log.cleaner.backoff.ms': 500,
    'log.cleaner.dedupe.buffer.size': 16 * 1024 * 1024,
    ...options.properties,
  })
  if (!existsSync(join(dir, 'data', 'meta.properties'))) await format(settings, options)

  const child = startJvm('Kafka', ['kafka.Kafka', settings], options)
  return { ...child, address: `127.0.0.1:${port}`, ready: () => child.waitUntil(() => answers(port)) }
}

async function format(settings: string, options: BrokerOptions): Promise<void> {
  const clusterId = randomBytes(16).toString('base64url')
  const args = ['kafka.tools.StorageTool', 'format', `--cluster-id=${clusterId}`, '--config', settings]
  for (const user of options.scramUsers ?? []) args.push('--add-scram', user)
  const tool = startJvm("Kafka's storage tool", args, options)
  const outcome = await tool.exited
  if (outcome !== 0) throw childDied(tool, outcome)
}

/** Length 10, ApiVersions (18) v0, correlation id 1, no client id. */
const API_VERSIONS_REQUEST = Buffer.from('0000000a0012000000000001ffff', 'hex')

async function answers(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1')
  try {
    socket.write(API_VERSIONS_REQUEST)
    await once(socket, 'data', { signal: AbortSignal.timeout(2000) })
    return true
  } finally {
    socket.destroy()
  }
}
