import { join } from 'node:path'
import { makeCertificate } from './certificate'
import { startHttpsProxy } from './https-proxy'
import { javaNetwork } from './java-network'
import type { Ports } from './ports'
import { startPubSub } from './pubsub'
import { PUBSUB_ADDRESS, pubSubRouter } from './pubsub-router'
import { newSalesforceLogin, startSalesforce } from './salesforce'
import { NAMES, standInPresets } from './stand-in-presets'
import { startStandInServer } from './stand-in-server'
import type { Supervisor } from './supervisor'

interface Options {
  /** Holds the certificate and the trust store. */
  dir: string
  /** A folder that every team may refer to. */
  secretsDir: string
  ports: Pick<Ports, 'standIns' | 'salesforce' | 'pubsub'>
}

/** Starts the Salesforce and Pub/Sub stand-ins and their page. A Connect worker needs the `jvmFlags` to reach Pub/Sub's. */
export async function startStandIns(run: Pick<Supervisor, 'onStop'>, { dir, secretsDir, ports }: Options) {
  const untilStop = <T extends { close(): unknown }>(server: T): T => {
    run.onStop(() => server.close())
    return server
  }
  const [{ cert, key }, java] = await Promise.all([makeCertificate(dir), javaNetwork()])
  const trust = await java.trustAlso(cert, join(dir, 'with-system.p12'))

  // Saved connectors hold the consumer key, so it is the same in each run.
  const login = { ...newSalesforceLogin(), clientId: 'stand-in' }
  const salesforce = untilStop(await startSalesforce({ port: ports.salesforce, login }))
  const pubsub = untilStop(await startPubSub({ cert, key, proxyPort: 0, port: ports.pubsub, project: NAMES.project }))
  pubsub.createSubscription(NAMES.subscription, NAMES.sourceTopic)
  const router = pubSubRouter({ cert, key, endpoint: pubsub.endpoint, accessToken: pubsub.accessToken, ...java })
  const proxy = untilStop(await startHttpsProxy(new Map([[PUBSUB_ADDRESS, router]]), java.proxy))
  const url = `http://127.0.0.1:${untilStop(await startStandInServer(salesforce, pubsub, ports.standIns)).port}`

  return {
    url,
    presets: standInPresets(salesforce, pubsub, url, join(secretsDir, 'stand-ins.properties')),
    jvmFlags: [...trust, '-Dhttps.proxyHost=127.0.0.1', `-Dhttps.proxyPort=${proxy.port}`],
  }
}
