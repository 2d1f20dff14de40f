import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { expect, it, onTestFinished, vi } from 'vitest'
import { WebhookSender } from './webhook-sender'

const ignore = () => undefined
const log = { info: ignore, warn: ignore, child: () => log }
const instruments = { webhookFailures: { inc: ignore }, webhookDeliveries: { inc: ignore } }
const leader = {
  runtime: { topics: { status: 'status' }, settings: { url: 'https://patchbay.example.com' }, instruments },
  cluster: { name: 'dev' },
  signal: new AbortController().signal,
  log,
  send: async () => undefined,
  assertLeading: ignore,
}

it.each([
  [400, ['refused', 'other']],
  [503, ['refused']],
])('after a %i, sends only %j until the retry is due', async (status, expected) => {
  const received = []
  const server = createServer(async (request, response) => {
    const { connector } = (await json(request)).data
    received.push(connector)
    response.writeHead(connector === 'refused' ? status : 200, { connection: 'close' }).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0)
  onTestFinished(() => {
    clock.mockRestore()
    server.close()
  })
  const sender = new WebhookSender(leader, 'hook', { url: `http://127.0.0.1:${server.address().port}`, format: 'json' })
  for (const connector of ['refused', 'other'])
    sender.outbox.update(connector, ['failed'], [{ event: 'failed', connector, team: null, summary: '' }])

  await sender.deliver()
  expect(received).toEqual(expected)
  clock.mockReturnValue(1000)
  await sender.deliver()
  expect(received.toSorted()).toEqual(['other', 'refused', 'refused'])
})
