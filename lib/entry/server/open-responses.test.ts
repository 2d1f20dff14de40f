import { once } from 'node:events'
import { createServer, request, type ClientRequest } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { OpenResponses } from './open-responses'

const UNREAD_MS = 300
const responses = new OpenResponses(UNREAD_MS)

/** Asks a server that thinks for a while, and then answers more than a socket takes. */
async function ask(method: string, thinksMs = 0) {
  const state = { closed: false }
  const server = createServer(async (_request, response) => {
    await sleep(thinksMs)
    void responses.closed().then(() => (state.closed = true))
    response.end(Buffer.alloc(32 * 1024 * 1024))
  })
  onTestFinished(() => void server.close())
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const sent = request({ host: '127.0.0.1', port: server.address().port, method, agent: false }).end()
  const [answer] = await once(sent, 'response')
  answer.on('error', () => {})
  return { state, sent, answer }
}

test.each<[string, (sent: ClientRequest, answer) => unknown]>([
  ['is read', (_sent, answer) => answer.resume()],
  ['loses its caller', (sent) => sent.destroy()],
  ['has lain unread', () => {}],
])('an answer is open until it %s', async (_how, end) => {
  const { state, sent, answer } = await ask('GET')
  expect([state.closed, responses.count]).toEqual([false, 1])
  end(sent, answer)
  await expect.poll(() => [state.closed, responses.count], { timeout: 10_000 }).toEqual([true, 0])
})

test('an answer that takes long to work out is not given up', async () => {
  const { answer } = await ask('HEAD', 3 * UNREAD_MS)
  expect(answer.statusCode).toBe(200)
})
