import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { createServer as createTlsServer } from 'node:https'
import { connect } from 'node:net'
import { freePort } from '@/e2e/support/ports'
import { makeCertificate } from '@/lib/entry/demo/certificate'
import { listen } from '@/lib/entry/demo/loopback'
import { startPubSub } from '@/lib/entry/demo/pubsub'
import { bigQueryStandIn } from './bigquery'
import { calendarStandIn } from './calendar'
import { gmailStandIn } from './gmail'
import { oauthStandIn } from './oauth'
import { serveRoutes } from './rest'
import { sheetsStandIn } from './sheets'
import { storageStandIn } from './storage'

const REST_HOSTS = ['oauth2', 'storage', 'bigquery', 'sheets', 'gmail', 'www'].map((name) => `${name}.googleapis.com`)

/** An HTTPS proxy that leads each of these addresses to a port on loopback, and refuses every other. */
function startProxy(ports: Map<string, number>) {
  const proxy = createServer((_request, response) => response.writeHead(403).end())
  proxy.on('connect', (request, client, head) => {
    client.on('error', () => {})
    const port = ports.get(request.url!)
    if (!port) return void client.end('HTTP/1.1 403 Forbidden\r\n\r\n')
    const target = connect(port, '127.0.0.1').on('error', () => client.destroy())
    client.on('close', () => target.destroy())
    client.write('HTTP/1.1 200 Connection established\r\n\r\n')
    target.write(head)
    client.pipe(target).pipe(client)
  })
  return listen(proxy)
}

/** Google on loopback. No Google Kamelet has an endpoint key, so a worker reaches it by its `jvmFlags`. */
export async function startGoogle(dir: string) {
  const { cert, key, jvmFlags: trust } = await makeCertificate(dir, REST_HOSTS)
  const oauth = oauthStandIn()
  const cloud = { storage: storageStandIn(), bigQuery: bigQueryStandIn() }
  const workspace = { sheets: sheetsStandIn(), gmail: gmailStandIn(), calendar: calendarStandIn() }
  const routes = [
    oauth.route,
    ...Object.values(cloud).flatMap((api) => api.routes),
    ...Object.values(workspace).flatMap((api) => api.routes.map(oauth.asUser)),
  ]
  const rest = await listen(createTlsServer({ cert: readFileSync(cert), key: readFileSync(key) }, serveRoutes(routes)))
  const pubsub = await startPubSub({ cert, key, proxyPort: await freePort() })
  const proxy = await startProxy(
    new Map([
      ['pubsub.googleapis.com:443', Number(pubsub.endpoint.split(':')[1])],
      ...REST_HOSTS.map((host) => [`${host}:443`, rest.port] as const),
    ]),
  )
  return {
    ...cloud,
    ...workspace,
    pubsub,
    project: pubsub.project,
    /** The text of a service account's key file, in that project. */
    key: pubsub.serviceAccountKey,
    /** A user's OAuth client and tokens, by the ids of their fields. */
    user: oauth.login,
    jvmFlags: [...trust, '-Dhttps.proxyHost=127.0.0.1', `-Dhttps.proxyPort=${proxy.port}`],
    close: () => Promise.all([proxy.close(), rest.close(), pubsub.close()]),
  }
}

export type Google = Awaited<ReturnType<typeof startGoogle>>
