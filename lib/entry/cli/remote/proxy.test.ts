import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { z } from 'zod'
import { ok } from '@/lib/contract/route'
import { Client } from './client'

/** A reserved name, which only the test's proxy can reach. */
const BEHIND = 'patchbay.invalid'

async function portOf(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return (server.address() as AddressInfo).port
}

/** A stand-in for a proxy that wants a password. It answers with the address that it was asked for, and opens no tunnel. */
async function startProxy() {
  const admits = ({ headers }: IncomingMessage) => headers['proxy-authorization'] === `Basic ${btoa('me:s3cret')}`
  const proxy = createServer((request, response) =>
    response.writeHead(admits(request) ? 200 : 407).end(JSON.stringify(request.url)),
  ).on('connect', (request, client) => client.end(`HTTP/1.1 ${admits(request) ? 403 : 407} No\r\n\r\n`))
  return `127.0.0.1:${await portOf(proxy)}`
}

const echo = { method: 'POST', path: '/api/v1/batch', answers: ok('What was asked for.', z.string()) }
const call = (url: string) => new Client({ url, token: 'token' }).call(echo, {})

beforeEach(() => {
  for (const name of ['https_proxy', 'http_proxy', 'no_proxy'])
    for (const each of [name, name.toUpperCase()]) vi.stubEnv(each, undefined)
})
afterEach(() => vi.unstubAllEnvs())

test.each(['http://', ''])("calls go through the environment's proxy (%s), except to loopback", async (scheme) => {
  const port = await portOf(createServer((_, response) => response.end('"direct"')))
  vi.stubEnv('HTTP_PROXY', `${scheme}me:s3cret@${await startProxy()}`)
  expect(await call(`http://${BEHIND}`)).toBe(`http://${BEHIND}/api/v1/batch`)
  expect(await call(`http://127.0.0.1:${port}`)).toBe('direct')
})

test.each([
  ['http', 'HTTP_PROXY', 'wrong', 407],
  ['https', 'HTTPS_PROXY', 'wrong', 407],
  ['https', 'https_proxy', 's3cret', 403],
])('a proxy that refuses %s has certainly passed nothing on', async (scheme, variable, password, status) => {
  vi.stubEnv(variable, `http://me:${password}@${await startProxy()}`)
  await expect(call(`${scheme}://${BEHIND}`)).rejects.toMatchObject({
    code: 'unreachable',
    message: `Cannot reach ${scheme}://${BEHIND}: the proxy answered ${status} (${variable} is set).`,
  })
})

test('a bad proxy address is named, and not quoted', async () => {
  vi.stubEnv('HTTP_PROXY', 'http://me:s3cret@127.0.0.1:port')
  await expect(call(`http://${BEHIND}`)).rejects.toThrow(
    /^HTTP_PROXY must look like http:\/\/proxy.example.com:3128\.$/,
  )
})
