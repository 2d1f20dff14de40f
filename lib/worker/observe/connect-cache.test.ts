import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import type { ConnectClient } from '@/lib/adapters/connect/client'
import { ConnectError } from '@/lib/adapters/connect/errors'
import { ABSENT } from '@/lib/domain/connector/actual'
import { ConnectCache } from './connect-cache'

let now = 0
beforeEach(() => void vi.spyOn(performance, 'now').mockImplementation(() => now))
afterEach(() => void vi.restoreAllMocks())

/** Stands in for a large Connect, or one that is down. `edit` changes a config and no status. */
async function cacheOf(size: number) {
  const names = Array.from({ length: size }, (_, index) => `c${index}`)
  const state = {
    up: true,
    configs: new Map(names.map((name) => [name, { version: '1' }])),
    statuses: new Map(names.map((name) => [name, null])),
  }
  const answer = async <Value>(value: Value) => {
    if (!state.up) throw new ConnectError('unreachable', 'down')
    return value
  }
  const connect = {
    root: () => answer({ version: '4', kafkaClusterId: 'k' }),
    healthy: () => answer(true),
    configs: () => answer(state.configs),
    statuses: () => answer(state.statuses),
  }
  const cache = new ConnectCache(connect as unknown as ConnectClient, new AbortController().signal)
  await cache.refresh()
  return {
    cache,
    state,
    connect,
    edit: () => (state.configs = new Map(state.configs).set('c0', { version: '2' })),
    async versionAfter(ms: number) {
      now += ms
      await cache.refresh()
      return cache.actual('c0')?.config?.version
    },
  }
}

test('a small cluster has its configs read in every pass', async () => {
  const { edit, versionAfter } = await cacheOf(650)
  edit()
  expect(await versionAfter(2000)).toBe('2')
})

test('a large, quiet cluster keeps its configs for a while, and says so', async () => {
  const { cache, edit, versionAfter } = await cacheOf(10_000)
  edit()
  expect(await versionAfter(2000)).toBe('1')
  expect(cache.hasOldConfig('c0')).toBe(true)
  expect(await versionAfter(28_000)).toBe('2')
  expect(cache.hasOldConfig('c0')).toBe(false)
})

test.each(['a change of status', 'a write', 'a lost pass'])('configs are read anew after %s', async (cause) => {
  const { cache, state, edit, versionAfter } = await cacheOf(10_000)
  edit()
  if (cause === 'a change of status') state.statuses = new Map(state.statuses)
  else if (cause === 'a write') cache.set('c1', ABSENT)
  else {
    state.up = false
    await cache.refresh()
    state.up = true
  }
  expect(await versionAfter(2000)).toBe('2')
})

test("Connect's return ends the wait for the next pass", async () => {
  const { cache, state, versionAfter } = await cacheOf(1)
  state.up = false
  expect(await versionAfter(2000)).toBeUndefined()
  const waiting = cache.waitForNextPass(3_600_000)
  state.up = true
  await waiting
  expect(await versionAfter(0)).toBe('1')
})

test.each([
  ['a rebalance', 'Cannot complete request because of a conflicting operation', '1'],
  ['any other failure', 'Out of order', undefined],
])(
  'a slow health check loses the next pass too, unless the cause was a rebalance: %s',
  async (_cause, detail, version) => {
    const { connect, versionAfter } = await cacheOf(1)
    vi.spyOn(connect, 'healthy').mockReturnValue(new Promise(() => {}))
    vi.spyOn(connect, 'configs').mockRejectedValueOnce(new ConnectError('retry', 'failed', { detail, status: 409 }))
    expect(await versionAfter(2000)).toBeUndefined()
    expect(await versionAfter(2000)).toBe(version)
  },
)
