import { expect, test } from 'vitest'
import { TAGS } from '@/lib/contract/routes'
import { serveApi } from './api'
import { HANDLERS } from './handlers'

const send = (method: string, path: string) => serveApi(new Request(`http://127.0.0.1${path}`, { method }))

test('every route under /api has a handler, and every handler a route', () => {
  const routes = TAGS.flatMap((tag) => Object.entries(tag.routes)).filter(([, { path }]) => path.startsWith('/api/'))
  expect(Object.keys(HANDLERS).sort()).toEqual(routes.map(([id]) => id).sort())
})

test('a path refuses a method that it does not have, and names those that it has', async () => {
  const path = '/api/v1/clusters/dev/connectors/a%2Fb'
  expect((await send('POST', path)).status).toBe(405)
  expect((await send('OPTIONS', path)).headers.get('Allow')).toBe('DELETE, GET, HEAD, OPTIONS, PUT')
})
