import { afterEach, expect, test, vi } from 'vitest'
import { accessRoutes } from '@/lib/contract/routes/access'
import { callApi, isRefusal } from './call-api'

afterEach(() => vi.unstubAllGlobals())

test.each([
  [409, { detail: 'It is being deleted.' }, true],
  [503, { detail: 'Kafka Connect cannot be reached.', reason: 'not-attempted' }, true],
  [503, { detail: 'Kafka Connect is busy. The restart may or may not happen.' }, false],
  [503, { detail: 'A message that happens to end in: nothing was saved.' }, false],
  [502, 'Bad Gateway', false],
])('%i %j says that the write did not happen: %s', async (status, body, refused) => {
  vi.stubGlobal('fetch', async () => Response.json(body, { status }))
  const result = await callApi(accessRoutes.logOut, {})
  expect(!result.ok && isRefusal(result.problem)).toBe(refused)
})

test('a write that got no answer may have happened', () => {
  expect(isRefusal({ status: 0, detail: 'The server does not answer.', errors: [] })).toBe(false)
})
