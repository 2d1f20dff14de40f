import { writeFile } from 'node:fs/promises'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { freePort } from '@/e2e/support/ports'
import { answersOk } from '@/lib/entry/demo/child'
import { startConnectWorker } from '@/lib/entry/demo/connect-worker'
import { resolveJars } from '@/lib/entry/demo/jars'
import { type Client, startBrokers } from './brokers'
import { startLink } from './link'
import { jvmVictim } from './victim'

export type Replica = Exclude<Client, 'connect'>

/** Kafka and Connect, able to resolve no outside host, with a link that can be cut for every client. */
export async function startFaultStack(dir: string, brokerCount: number) {
  const jars = await resolveJars({ report: console.log })
  const hosts = join(dir, 'hosts')
  await writeFile(hosts, `127.0.0.1 localhost ${hostname()}\n`)
  const jvm = { classPath: jars.kafka, jvmFlags: [`-Djdk.net.hosts.file=${hosts}`] }
  const kafka = await startBrokers(brokerCount, { ...jvm, dir })
  // Connect's topics cannot be created until every replica has a broker.
  if (brokerCount > 1) await Promise.all(kafka.nodes.map((node) => node.ready()))

  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const secretsDir = join(dir, 'secrets')
  const rest = {
    web1: await startLink(port),
    web2: await startLink(port),
    worker1: await startLink(port),
    worker2: await startLink(port),
  }
  const launch = () =>
    startConnectWorker({
      ...jvm,
      dir: join(dir, 'connect'),
      port,
      brokers: kafka.linksOf('connect').map(({ address }) => address),
      plugins: jars.plugins,
      secretsDir,
      properties: {
        'config.storage.replication.factor': brokerCount,
        'offset.storage.replication.factor': brokerCount,
        'status.storage.replication.factor': brokerCount,
        // By default Connect takes up to five minutes to come back from these faults.
        'session.timeout.ms': 4000,
        'heartbeat.interval.ms': 1000,
        'rebalance.timeout.ms': 10_000,
        'worker.unsync.backoff.ms': 1000,
        'task.shutdown.graceful.timeout.ms': 1000,
      },
    })
  const links = [...kafka.linksOf('connect'), ...Object.values(rest)]
  const worker = jvmVictim('connect', links, launch, () => answersOk(`${url}/health`))
  const jvms = [...kafka.nodes, worker]
  await Promise.all(jvms.map((each) => each.ready()))

  return {
    brokers: kafka.nodes.map(({ address }) => address),
    connect: url,
    secretsDir,
    jvms,
    victims: { broker: kafka.nodes, connect: [worker] },
    linksOf: (replica: Replica) => ({ kafka: kafka.linksOf(replica), connect: rest[replica] }),
  }
}

export type FaultStack = Awaited<ReturnType<typeof startFaultStack>>
