import { existsSync, mkdirSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { stringify } from 'yaml'
import { startBroker } from '@/lib/entry/demo/broker'
import { answersOk, startChild } from '@/lib/entry/demo/child'
import { startConnectWorker } from '@/lib/entry/demo/connect-worker'
import { defaultDataDir, loadState, lockDataDir, saveState, writePrivate } from '@/lib/entry/demo/data-dir'
import { DemoError } from '@/lib/entry/demo/errors'
import { startIdentityProvider } from '@/lib/entry/demo/identity-provider'
import { resolveJars } from '@/lib/entry/demo/jars'
import { ownPlugins } from '@/lib/entry/demo/own-plugins'
import { choosePorts, DEFAULT_PORTS } from '@/lib/entry/demo/ports'
import { startReceiver } from '@/lib/entry/demo/receiver'
import { seed } from '@/lib/entry/demo/seed'
import { demoSettings } from '@/lib/entry/demo/settings'
import { startStandIns } from '@/lib/entry/demo/stand-ins'
import { supervise, type Supervisor } from '@/lib/entry/demo/supervisor'

export interface DemoOptions {
  port?: number
  data?: string
  /** Adds the cluster `prod`. */
  prod?: boolean
  /** A folder of the user's own plugins. */
  plugins?: string
  /** Node's arguments for the command that takes `serve`. By default, the one that is running. */
  cli?: string[]
}

/** Runs the whole stack on loopback until a signal arrives or one of its processes ends. */
export async function demo(options: DemoOptions = {}): Promise<void> {
  const run = supervise()
  try {
    await start(run, options)
    await run.race(new Promise(() => {}))
  } catch (error) {
    if (run.interrupted()) return console.log('\nStopping…')
    if (!(error instanceof DemoError)) throw error
    console.error(error.message)
    process.exitCode = 1
  } finally {
    await run.stop()
  }
}

async function start(run: Supervisor, options: DemoOptions): Promise<void> {
  const { port = DEFAULT_PORTS.web, data = defaultDataDir(), cli = process.argv.slice(1, 2) } = options
  const dir = resolve(data)
  const own = options.plugins === undefined ? [] : ownPlugins(options.plugins)
  run.onStop(lockDataDir(dir))
  const [readyFile, settingsFile, secretsDir] = [
    join(dir, 'demo.json'),
    join(dir, 'patchbay.yaml'),
    join(dir, 'secrets'),
  ]
  rmSync(readyFile, { force: true })
  const { credentials, examplePorts } = loadState(dir)
  const jars = await resolveJars({ report: console.log, signal: run.signal })
  run.signal.throwIfAborted()

  const ports = await choosePorts({ ...(examplePorts ?? DEFAULT_PORTS), web: port })
  if (ports.web !== port) console.log(`Port ${port} is taken: using ${ports.web}.`)
  for (const part of ['salesforce', 'pubsub'] as const) {
    if (!examplePorts || ports[part] === examplePorts[part]) continue
    console.log(
      `Port ${examplePorts[part]} is taken: change it to ${ports[part]} in connectors of the ${part} stand-in.`,
    )
  }
  const [url, brokers] = [`http://127.0.0.1:${ports.web}`, [`127.0.0.1:${ports.broker}`]]

  console.log('Starting Kafka, Kafka Connect and Patchbay…')
  const receiver = await startReceiver(ports.receiver)
  run.onStop(receiver.close)
  const broker = run.watch(
    await startBroker({
      dir: join(dir, 'kafka'),
      classPath: jars.kafka,
      port: ports.broker,
      controllerPort: ports.controller,
    }),
  )
  const sharedSecrets = join(secretsDir, 'stand-ins')
  const standIns = await startStandIns(run, { dir: join(dir, 'tls'), secretsDir: sharedSecrets, ports })
  run.signal.throwIfAborted()
  const worker = {
    classPath: jars.kafka,
    plugins: [...jars.plugins, ...own],
    brokers,
    secretsDir,
    jvmFlags: standIns.jvmFlags,
    // Scanning is slower, but finds the plugins that have no ServiceLoader manifest.
    ...(own.length > 0 && { properties: { 'plugin.discovery': 'hybrid_warn' } }),
  }
  const connect = run.watch(startConnectWorker({ ...worker, dir: join(dir, 'connect'), port: ports.connect }))
  const prodWorker = {
    name: 'Kafka Connect (prod)',
    groupId: 'connect-prod',
    dir: join(dir, 'connect-prod'),
    port: ports.prod,
  }
  const prod = options.prod ? run.watch(startConnectWorker({ ...worker, ...prodWorker })) : undefined
  if (!prod && existsSync(prodWorker.dir)) console.log('The connectors of prod are kept, and run again with --prod.')
  const identity = await startIdentityProvider({
    port: ports.identity,
    appUrls: [url],
    clientSecret: credentials.clientSecret,
  })
  run.onStop(identity.stop)
  const settings = demoSettings(
    {
      url,
      brokers,
      connect: connect.url,
      prod: prod?.url,
      issuer: identity.issuer,
      secretsDir,
      standIns: { presets: standIns.presets, secretsDir: sharedSecrets },
    },
    credentials,
  )
  writePrivate(settingsFile, stringify(settings, { aliasDuplicateObjects: false }))
  for (const team of Object.keys(settings.teams ?? {})) mkdirSync(join(secretsDir, team), { recursive: true })

  await run.ready(broker, broker.ready())
  const patchbay = run.watch(
    startChild({
      name: 'Patchbay',
      command: process.execPath,
      args: [...cli, 'serve', '--config', settingsFile, '--port', String(ports.web)],
      log: join(dir, 'patchbay.log'),
    }),
  )
  await Promise.all([
    run.ready(connect, connect.ready()),
    prod && run.ready(prod, prod.ready()),
    run.ready(
      patchbay,
      patchbay.waitUntil(() => answersOk(`${url}/readyz`)),
    ),
  ])

  const { tokens } = credentials
  const failures = await run.race(seed({ url, tokens, ports, previousPorts: examplePorts }))
  for (const failure of failures) console.error(failure)
  if (failures.length === 0) saveState(dir, { credentials, examplePorts: ports })

  const addresses = {
    url,
    brokers,
    connect: connect.url,
    prodConnect: prod?.url,
    receiver: receiver.url,
    standIns: standIns.url,
  }
  writePrivate(readyFile, JSON.stringify({ ...addresses, tokens }, null, 2))
  run.onStop(() => rmSync(readyFile, { force: true }))
  console.log(`
Patchbay is ready at ${url}
Sign in as engineer to create a connector, or as admin to delete one. Ctrl-C stops everything.

  Kafka           ${broker.address}
  Kafka Connect   ${connect.url}${prod ? ` (dev), ${prod.url} (prod: sign in as reviewer to approve a change)` : ''}
  HTTP receiver   ${receiver.url}  (a far end for the HTTP sink; open it to see what arrived)
  Stand-ins       ${standIns.url}  (imitations of Salesforce and Pub/Sub; open it to see and make events)
  API tokens      ${readyFile}
  Data and logs   ${dir}
`)
}
