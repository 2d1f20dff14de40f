import { once } from 'node:events'
import { createServer } from 'node:http'
import { inspect } from 'node:util'
import { expect, it, onTestFinished } from 'vitest'
import { ConnectClient } from './client'

/** Stands in for a Connect, or a proxy, that gives one answer to everything. Without a status, it gives none. */
async function answering(status, body) {
  const paths = []
  const server = createServer((request, response) => {
    paths.push(request.url)
    if (status) response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return { paths, client: new ConnectClient({ url: `http://127.0.0.1:${server.address().port}` }) }
}

it.each([
  [404, { message: 'Connector a not found' }, 'absent'],
  [404, { message: 'Connector b not found' }, 'rejected'],
  [404, { error_code: 404, message: 'HTTP 404 Not Found' }, 'unreachable'],
  [404, '<h2>HTTP ERROR 404</h2>', 'unreachable'],
  [200, '<form>Sign in</form>', 'unreachable'],
  [401, { message: 'User cannot access the resource' }, 'unreachable'],
  [409, { message: 'Connector a already exists' }, 'exists'],
  [409, { message: 'Cannot complete request momentarily due to stale configuration' }, 'retry'],
  [500, { message: 'Request cannot be completed because a rebalance is expected' }, 'retry'],
  [500, { message: 'Failed to find any class that implements Connector' }, 'rejected'],
  [500, { message: null }, 'retry'],
])('takes %i %j as %s', async (status, body, code) => {
  const { client } = await answering(status, body)
  await expect(client.delete('a')).rejects.toMatchObject({ code })
})

it('takes a worker with no route at all as starting, even for a call that older versions lack', async () => {
  const { client } = await answering(404, { error_code: 404, message: 'HTTP 404 Not Found' })
  await expect(client.setState('a', 'stopped')).rejects.toThrow('is starting')
})

it("keeps Connect's text out of what a logger prints", async () => {
  const { client } = await answering(400, { message: 'Connector configuration is invalid: hunter2' })
  const error = await client.update('a', {}).catch((thrown) => thrown)
  expect(error.detail).toContain('hunter2')
  expect(inspect(error) + JSON.stringify(error)).not.toContain('hunter2')
})

it('gives up on a Connect that does not answer', async () => {
  const { client } = await answering()
  await expect(client.root({ timeoutMs: 20 })).rejects.toMatchObject({ code: 'unreachable' })
})

it('lists connectors with a null value or no info', async () => {
  const { client } = await answering(200, { a: { info: { config: { x: '1', y: null } } }, b: { info: null } })
  expect(Object.fromEntries(await client.configs())).toEqual({ a: { x: '1' }, b: null })
})

it('encodes a name as one segment, and sends nothing for one that Connect would mishandle', async () => {
  const { client, paths } = await answering(204, '')
  await client.delete('a b?c+d')
  for (const name of ['a;b', 'a/b', '..']) await expect(client.delete(name)).rejects.toMatchObject({ code: 'rejected' })
  expect(paths).toEqual(['/connectors/a%20b%3Fc%2Bd'])
})

it('gives the same list again only while its text is the same', async () => {
  const body = { a: { info: { config: { topics: 'one' } } } }
  const { client } = await answering(200, body)
  const first = await client.configs()
  expect(await client.configs()).toBe(first)
  body.a.info.config.topics = 'two'
  expect((await client.configs()).get('a')).toEqual({ topics: 'two' })
})

it('never relays the values that validation echoes', async () => {
  const { client } = await answering(200, { configs: [{ definition: null, value: { name: 'x', value: 'hunter2' } }] })
  expect(await client.validate({ 'connector.class': 'A' })).toEqual([
    { name: 'x', errors: [], recommended: [], visible: true },
  ])
})
