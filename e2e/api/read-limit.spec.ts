import { range } from '@/e2e/bench/measure'
import { expect, test } from '@/e2e/support/fixtures'
import { call } from '@/e2e/support/http'

test('no kind of read keeps its turn: streams, pages that are not found, HEAD, and callers who leave', async ({
  patchbay,
  page,
}) => {
  await patchbay.startSession(page, 'visitor')
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join('; ')
  const headers = { cookie }
  const statuses = async (method: string, path: string) => [
    ...new Set(
      await Promise.all(range(20).map(async () => (await call(method, patchbay.url + path, { headers })).status)),
    ),
  ]
  const leave = new AbortController()
  const open = (path: string) => fetch(patchbay.url + path, { headers, signal: leave.signal })

  await Promise.all(range(10).map(() => open('/api/v1/events')))
  expect(await statuses('GET', '/clusters/none/connectors/none')).toEqual([404])
  expect(await statuses('HEAD', '/api/v1/connectors')).toEqual([200])

  const left = range(20).flatMap(() => [open('/registry'), open('/api/v1/history')])
  await Promise.any(left)
  leave.abort()
  await Promise.allSettled(left)
  expect(await statuses('GET', '/registry')).toEqual([200])
  expect(await statuses('GET', '/api/v1/connectors')).toEqual([200])
})
