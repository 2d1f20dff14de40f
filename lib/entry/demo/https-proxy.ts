import { once } from 'node:events'
import { createServer, type IncomingMessage, request } from 'node:http'
import { connect, type Server, type Socket } from 'node:net'
import { pipeline } from 'node:stream'
import { listen, type Listening } from './loopback'

export interface ProxyAddress {
  host: string
  port: number
}

/** Opens a connection to `host:port`, through the user's own proxy if there is one. */
export async function dial(address: string, proxy?: ProxyAddress): Promise<Socket> {
  if (proxy) {
    const tunnel = request({ ...proxy, method: 'CONNECT', path: address, headers: { host: address } }).end()
    const [answer, socket, head] = (await once(tunnel, 'connect')) as [IncomingMessage, Socket, Buffer]
    socket.unshift(head)
    if (answer.statusCode === 200) return socket
    socket.destroy()
    throw new Error(`The proxy answered ${answer.statusCode} for ${address}`)
  }
  const [, host, port] = /^\[?(.*?)\]?:(\d+)$/.exec(address) ?? []
  const socket = connect({ host, port: Number(port), keepAlive: true })
  await once(socket, 'connect')
  return socket
}

/**
 * The HTTPS proxy of the demo's Connect workers. It hands connections for an address in `local` to that server, and
 * carries all others on unread. It exists because Java can set a proxy only for all hosts at once.
 */
export function startHttpsProxy(local: Map<string, Server>, proxy?: ProxyAddress): Promise<Listening> {
  const server = createServer((call, response) => {
    // Some clients, such as AWS's, send plain HTTP to the HTTPS proxy too.
    const { url = '', method, headers } = call
    if (!url.startsWith('http://') || !URL.canParse(url)) return void response.writeHead(400).end()
    const onward = proxy ? request({ ...proxy, path: url, method, headers }) : request(url, { method, headers })
    onward.on('response', (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode!, answer.headers), () => {}),
    )
    call.pipe(onward.on('error', () => response.destroy()))
  })
  server.on('connect', async ({ url: address = '' }, client, head) => {
    client.on('error', () => {})
    client.unshift(head)
    const target = local.get(address) ?? (await dial(address, proxy).catch(() => undefined))
    if (!target) return void client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n')
    client.write('HTTP/1.1 200 Connection established\r\n\r\n')
    if ('listen' in target) target.emit('connection', client)
    else pipeline(client, target, client, () => {})
  })
  return listen(server)
}
