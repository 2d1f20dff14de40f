import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import { connect, type AddressInfo } from 'node:net'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { Client } from './client'

/** A reserved name, which only the test's proxy can reach. */
const BEHIND = 'http://patchbay.invalid'

async function portOf(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return (server.address() as AddressInfo).port
}

/** Stand-ins for the server, and for a proxy that wants a password. */
async function start() {
  const port = await portOf(createServer((request, response) => response.end(JSON.stringify(request.headers.host))))
  const tunnels: string[] = []
  const proxy = createServer().on('connect', ({ url, headers }, client) => {
    if (headers['proxy-authorization'] !== `Basic ${btoa('me:s3cret')}`) return client.end('HTTP/1.1 407 No\r\n\r\n')
    tunnels.push(url!)
    const server = connect(port, '127.0.0.1')
    onTestFinished(() => [client, server].forEach((socket) => socket.destroy()))
    client.write('HTTP/1.1 200 OK\r\n\r\n')
    client.pipe(server).pipe(client)
  })
  return { direct: `127.0.0.1:${port}`, proxy: `127.0.0.1:${await portOf(proxy)}`, tunnels }
}

const hostOf = (url: string) => new Client({ url, token: 'token' }).call('POST', '/batch', z.string())

beforeEach(() => {
  for (const name of ['https_proxy', 'http_proxy', 'no_proxy'])
    for (const each of [name, name.toUpperCase()]) vi.stubEnv(each, undefined)
})
afterEach(() => vi.unstubAllEnvs())

test("calls go through the environment's proxy, except to loopback", async () => {
  const { direct, proxy, tunnels } = await start()
  vi.stubEnv('HTTP_PROXY', `http://me:s3cret@${proxy}`)
  expect([await hostOf(BEHIND), await hostOf(`http://${direct}`)]).toEqual(['patchbay.invalid', direct])
  expect(tunnels).toEqual(['patchbay.invalid:80'])
})

test('a proxy that refuses has certainly passed nothing on', async () => {
  vi.stubEnv('HTTP_PROXY', `http://me:wrong@${(await start()).proxy}`)
  await expect(hostOf(BEHIND)).rejects.toMatchObject({
    code: 'unreachable',
    message: `Cannot reach ${BEHIND}: the proxy answered 407 (HTTP_PROXY is set).`,
  })
})

test('a bad proxy address is named, and not quoted', async () => {
  vi.stubEnv('HTTP_PROXY', 'me:s3cret@proxy')
  await expect(hostOf(BEHIND)).rejects.toThrow(/^HTTP_PROXY must look like http:\/\/proxy.example.com:3128\.$/)
})
