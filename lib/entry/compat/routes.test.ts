import { expect, test } from 'vitest'
import { ROUTES } from '@/e2e/support/route-table'
import { CONNECT_ROUTES, findRoute } from './routes'

test('the table of who may call what has every route', () => {
  const routes = Object.entries(CONNECT_ROUTES).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method} ${path}`),
  )
  const rows = Object.keys(ROUTES).filter((route) => route.includes(' /connect/[cluster]'))
  expect(rows.sort()).toEqual(routes.sort())
})

test('a name is decoded once, and a plus stays a plus', () => {
  expect(findRoute('GET', '/connect/dev/connectors/a%20b+c%2525/status/').params.name).toBe('a b+c%25')
  expect(() => findRoute('GET', '/connect/dev/connectors/%E0')).toThrow('percent-encoded')
})
