import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { listen } from '@/lib/entry/demo/loopback'
import { ConnectClient } from './client'

const answer = (_, response) => response.end('[]')
const reset = (request) => request.socket.resetAndDestroy()
const hang = () => {}
const status = (code) => (_, response) => response.writeHead(code).end()

/** Stands in for a worker with a fault. `calls` leaves out the root and the health check. */
async function worker(handle = answer, health = 200) {
  const calls = []
  const server = createServer((request, response) => {
    if (request.url === '/') return response.end('{}')
    if (request.url === '/health') return response.writeHead(health).end()
    calls.push(request.method)
    handle(request, response)
  })
  const { port, close } = await listen(server)
  onTestFinished(close)
  return { url: `http://127.0.0.1:${port}`, calls, close }
}

const clientOf = (...workers) => new ConnectClient({ url: workers.map(({ url }) => url) })

test('a write that could not connect goes to the next healthy address, once', async () => {
  const [gone, starting, healthy] = [await worker(), await worker(answer, 503), await worker()]
  await gone.close()
  await clientOf(gone, starting, healthy).delete('a')
  expect([starting.calls, healthy.calls]).toEqual([[], ['DELETE']])
})

test.each([
  ['a reset', reset],
  ['a timeout', hang],
  ["a gateway's error", status(502)],
])('a write that ends in %s is not sent again, and later calls go elsewhere', async (_, fault) => {
  const [faulty, healthy] = [await worker(fault), await worker()]
  const client = clientOf(faulty, healthy)
  await expect(client.delete('a', { timeoutMs: 500 })).rejects.toMatchObject({ code: 'unreachable' })
  await vi.waitFor(() => client.names({ timeoutMs: 500 }), 4000)
  expect(healthy.calls).not.toContain('DELETE')
})

test.each([
  ['a reset', reset],
  ["a gateway's error", status(503)],
])('a read that ends in %s is repeated at the next address, which is then kept', async (_, fault) => {
  const [faulty, old] = [await worker(fault), await worker(answer, 404)]
  const client = clientOf(faulty, old)
  expect([await client.names(), await client.names()]).toEqual([[], []])
  expect([faulty.calls, old.calls]).toEqual([['GET'], ['GET', 'GET']])
})

test('a worker that fails its health check is left', async () => {
  const [cutOff, healthy] = [await worker(answer, 500), await worker()]
  const client = clientOf(cutOff, healthy)
  expect(await client.healthy()).toBe(true)
  await client.names()
  expect([cutOff.calls, healthy.calls]).toEqual([[], ['GET']])
})

test('with every address down, the error names the cause', async () => {
  const workers = [await worker(), await worker()]
  await Promise.all(workers.map(({ close }) => close()))
  await expect(clientOf(...workers).names()).rejects.toThrow('cannot be reached (ECONNREFUSED)')
})

test('a refused token is logged once, and a renewed file is used at once', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'patchbay-token-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  const tokenFile = join(dir, 'token')
  const { url } = await worker((request, response) =>
    (request.headers.authorization === 'Bearer fresh' ? answer : status(401))(request, response),
  )
  const log = { info: vi.fn(), warn: vi.fn() }
  const client = new ConnectClient({ url, auth: { tokenFile } }, undefined, log)

  writeFileSync(tokenFile, 'stale\n')
  await expect(client.names()).rejects.toThrow('HTTP 401')
  await expect(client.names()).rejects.toThrow('HTTP 401')
  expect(log.warn.mock.calls).toEqual([[{ url, reason: expect.stringContaining('credentials') }, 'Cannot use Connect']])
  writeFileSync(tokenFile, 'fresh\n')
  expect(await client.names()).toEqual([])
})
