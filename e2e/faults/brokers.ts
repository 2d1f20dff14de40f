import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { kcatClient } from '@/e2e/support/kcat'
import { freePort } from '@/e2e/support/ports'
import { childDied } from '@/lib/entry/demo/child'
import { type JvmOptions, startJvm, writeProperties } from '@/lib/entry/demo/jvm'
import { type Link, startLink } from './link'
import { jvmVictim } from './victim'

/** Each has a listener and a link of its own on every broker, so that it can be cut off alone. */
export const CLIENTS = ['web1', 'web2', 'worker1', 'worker2', 'connect'] as const
export type Client = (typeof CLIENTS)[number]

export async function metadata(brokers: string[], ...args: string[]) {
  return JSON.parse(await kcatClient(brokers).run(['-L', '-J', '-m', '1', ...args])) as {
    brokers: { id: number }[]
    topics: { partitions: { leader: number; replicas: unknown[] }[] }[]
  }
}

async function planNode(id: number) {
  const links = {} as Record<Client, Link>
  for (const client of CLIENTS) links[client] = await startLink(await freePort())
  return { id, links, port: await freePort(), controllerPort: await freePort() }
}

type Node = Awaited<ReturnType<typeof planNode>>

function settingsOf({ id, links, port, controllerPort }: Node, nodes: Node[], dir: string) {
  const listeners = [
    { name: 'PLAINTEXT', targetPort: port, port },
    { name: 'CONTROLLER', targetPort: controllerPort, port: controllerPort },
    ...CLIENTS.map((client) => ({ ...links[client], name: client.toUpperCase() })),
  ]
  return writeProperties(join(dir, 'server.properties'), {
    'process.roles': 'broker,controller',
    'node.id': id,
    'controller.quorum.voters': nodes.map((node) => `${node.id}@127.0.0.1:${node.controllerPort}`).join(),
    'controller.listener.names': 'CONTROLLER',
    'inter.broker.listener.name': 'PLAINTEXT',
    listeners: listeners.map((each) => `${each.name}://127.0.0.1:${each.targetPort}`).join(),
    'advertised.listeners': listeners.map((each) => `${each.name}://127.0.0.1:${each.port}`).join(),
    'listener.security.protocol.map': listeners.map((each) => `${each.name}:PLAINTEXT`).join(),
    'log.dirs': join(dir, 'data'),
    'num.network.threads': 1,
    'default.replication.factor': nodes.length,
    'offsets.topic.replication.factor': nodes.length,
    'offsets.topic.num.partitions': 1,
    'transaction.state.log.replication.factor': nodes.length,
    'transaction.state.log.min.isr': Math.min(2, nodes.length),
    'transaction.state.log.num.partitions': 1,
    'transaction.abort.timed.out.transaction.cleanup.interval.ms': 1000,
    'group.initial.rebalance.delay.ms': 0,
    'group.min.session.timeout.ms': 1000,
    // Short enough for a frozen broker to lose its partitions before it wakes.
    'broker.session.timeout.ms': 3000,
    'broker.heartbeat.interval.ms': 500,
    'log.cleaner.backoff.ms': 300,
    'log.cleaner.dedupe.buffer.size': 4 * 1024 * 1024,
    'log.index.size.max.bytes': 64 * 1024,
  })
}

/** A KRaft cluster on loopback, each node both broker and controller. Await each node's `ready()`. */
export async function startBrokers(count: number, base: JvmOptions) {
  const nodes: Node[] = []
  while (nodes.length < count) nodes.push(await planNode(nodes.length + 1))
  const clusterId = randomBytes(16).toString('base64url')

  async function start(node: Node) {
    const name = `broker${node.id}`
    const jvmFlags = [...(base.jvmFlags ?? []), '-Xms128m', '-Xmx384m']
    const options = { ...base, dir: join(base.dir, name), jvmFlags }
    const settings = settingsOf(node, nodes, options.dir)
    const format = ['kafka.tools.StorageTool', 'format', `--cluster-id=${clusterId}`, '--config', settings]
    const tool = startJvm("Kafka's storage tool", format, options)
    const outcome = await tool.exited
    if (outcome !== 0) throw childDied(tool, outcome)

    const address = `127.0.0.1:${node.port}`
    const launch = () => startJvm(name, ['kafka.Kafka', settings], options)
    const serves = async () => (await metadata([address])).brokers.some(({ id }) => id === node.id)
    const victim = jvmVictim(name, Object.values(node.links), launch, serves)
    return { ...victim, id: node.id, address }
  }

  return {
    nodes: await Promise.all(nodes.map(start)),
    linksOf: (client: Client) => nodes.map(({ links }) => links[client]),
  }
}
