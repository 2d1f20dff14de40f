import { readFileSync } from 'node:fs'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { startBroker } from '@/lib/entry/demo/broker'
import { makeCertificate } from '@/lib/entry/demo/certificate'
import { type ConnectWorkerOptions, startConnectWorker } from '@/lib/entry/demo/connect-worker'
import { type Jars, resolveJars } from '@/lib/entry/demo/jars'
import { freePort } from './ports'
import { type Secure, secureListeners } from './secure-listeners'

const PROXIED_LISTENERS = 6

/** What `stack.json` holds. */
export interface Stack {
  dir: string
  brokers: string[]
  connect: string
  /** The folder that `${file:…}` references may read. */
  secretsDir: string
  logs: { broker: string; connect: string }
  /** Listeners that clients reach only through a proxy on `advertisedPort`. */
  proxiedListeners: { port: number; advertisedPort: number }[]
  /** The files of the certificate that Connect trusts, and the port of the HTTPS proxy that it uses. */
  pubsub: { cert: string; key: string; proxyPort: number }
  /** The broker's listeners with TLS, SASL and ACLs. */
  secure: Secure
  jars: Jars
  /** The flags that keep a Connect worker on loopback. */
  jvmFlags: string[]
}

export const readStack = (dir: string): Stack => JSON.parse(readFileSync(join(dir, 'stack.json'), 'utf8'))

/** The flag that lets a JVM resolve only this machine's names. */
export async function loopbackOnly(dir: string) {
  const hosts = join(dir, 'hosts')
  await writeFile(hosts, `127.0.0.1 localhost ${hostname()}\n`)
  return `-Djdk.net.hosts.file=${hosts}`
}

/** Starts Kafka and a Connect worker that can resolve no outside host, and writes `stack.json` once both answer. */
export async function startStack(dir: string) {
  await mkdir(dir, { recursive: true })
  await rm(join(dir, 'stack.json'), { force: true })
  const jars = await resolveJars({ report: console.log })
  const proxiedListeners = []
  while (proxiedListeners.length < PROXIED_LISTENERS) {
    proxiedListeners.push({ port: await freePort(), advertisedPort: await freePort() })
  }
  const noOutsideHosts = await loopbackOnly(dir)
  const proxyPort = await freePort()
  const guarded = await secureListeners(join(dir, 'secure'))

  const [broker, { cert, key, jvmFlags: trust }] = await Promise.all([
    startBroker({
      dir: join(dir, 'broker'),
      classPath: jars.kafka,
      port: await freePort(),
      controllerPort: await freePort(),
      proxiedListeners,
      ...guarded.options,
      jvmFlags: [noOutsideHosts],
      properties: {
        ...guarded.properties,
        'transaction.abort.timed.out.transaction.cleanup.interval.ms': 1000,
        'group.min.session.timeout.ms': 1000,
        'log.index.size.max.bytes': 1024 * 1024,
      },
    }),
    makeCertificate(join(dir, 'tls')),
  ])
  const base = {
    brokers: [broker.address],
    secretsDir: join(dir, 'secrets'),
    jars,
    jvmFlags: [noOutsideHosts, ...trust, '-Dhttps.proxyHost=127.0.0.1', `-Dhttps.proxyPort=${proxyPort}`],
  }
  const connect = await startConnect(base, { dir: join(dir, 'connect') })
  const stop = async () => {
    await rm(join(dir, 'stack.json'), { force: true })
    await connect.stop(3000)
    await broker.stop()
  }
  try {
    await Promise.all([broker.ready(), connect.ready()])
  } catch (error) {
    await stop()
    throw error
  }

  const stack: Stack = {
    ...base,
    dir,
    connect: connect.url,
    logs: { broker: broker.log, connect: connect.log },
    proxiedListeners,
    pubsub: { cert, key, proxyPort },
    secure: guarded.secure,
  }
  await writeFile(join(dir, 'stack.json'), JSON.stringify(stack, null, 2))
  return { stack, stop }
}

/** A Connect worker on the stack's broker. With a `groupId` of its own it is a separate cluster. Await its `ready()`. */
export async function startConnect(
  stack: Pick<Stack, 'brokers' | 'secretsDir' | 'jars' | 'jvmFlags'>,
  options: Partial<ConnectWorkerOptions> & { dir: string },
) {
  return startConnectWorker({
    classPath: stack.jars.kafka,
    plugins: stack.jars.plugins,
    brokers: stack.brokers,
    secretsDir: stack.secretsDir,
    port: await freePort(),
    ...options,
    jvmFlags: [...stack.jvmFlags, ...(options.jvmFlags ?? [])],
  })
}
