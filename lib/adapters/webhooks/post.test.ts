import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, test } from 'vitest'
import { bodyOf } from './message'
import { post } from './post'

const notice = { id: 'msg_1', at: 0, event: 'failed', connector: '<!channel>|&', team: null, summary: '<@U1> asks.' }
const origin = { url: 'https://patchbay.example.com', cluster: 'dev' }

test('a name cannot mention anyone in Slack, or end its link', () => {
  expect(JSON.parse(bodyOf('slack', notice, origin)).text).toBe(
    `*Failed:* <${origin.url}/clusters/dev/connectors/%3C!channel%3E%7C%26|&lt;!channel&gt;|&amp;> on dev\n&lt;@U1&gt; asks.`,
  )
})

test('a redirect is a refusal, and no refusal quotes the address', async () => {
  const paths: unknown[] = []
  const server = createServer((request, response) => {
    paths.push(request.url)
    response.writeHead(307, { location: '/elsewhere', 'retry-after': '7', connection: 'close' }).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/token`
  const send = () => post({ url, format: 'slack' }, notice, origin, new AbortController().signal)

  expect(await send()).toEqual({ reason: 'HTTP 307', retryAfterMs: 7000 })
  expect(paths).toEqual(['/token'])
  await new Promise((resolve) => server.close(resolve))
  expect(await send()).toEqual({ reason: 'ECONNREFUSED' })
})
