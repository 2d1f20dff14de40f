import { KafkaConnectClient } from 'kafka-connect-client'
import { expect, test, timerConfig, unique } from '@/e2e/support/fixtures'

test('a published Connect client creates, pauses and deletes a connector', async ({ patchbay, connect }) => {
  const { hostname, port } = new URL(patchbay.url)
  // It joins these three into a URL, which is all that changes.
  const address = {
    protocol: 'http',
    host: `payments:${patchbay.tokens.admin}@${hostname}`,
    port: `${port}/connect/dev`,
  }
  const client = new KafkaConnectClient(address as never)
  const name = unique('client')
  const connector = client.connector(name)

  // Nothing here polls: each write is read straight back.
  expect((await client.createConnector(name, timerConfig('payments.client'))).status).toBe(201)
  expect(await connect.config(name)).toEqual({ ...timerConfig('payments.client'), name })
  expect((await client.getConnectors()).data).toContain(name)
  expect((await patchbay.api('admin').get(name)).body.team).toBe('payments')

  await connector.pause()
  expect((await connector.getStatus()).data.connector.state).toBe('PAUSED')

  await connector.delete()
  expect(await connect.has(name)).toBe(false)
  await expect(connector.get()).rejects.toMatchObject({ response: { status: 404, data: { error_code: 404 } } })

  const history = await patchbay.api('admin').request('GET', `/api/v1/history?q=${name}`)
  expect(history.body.items.map(({ action, actor }) => `${actor} ${action}`)).toEqual([
    'admin delete',
    'admin pause',
    'admin create',
  ])
})
