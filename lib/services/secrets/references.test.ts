import { expect, test, vi } from 'vitest'
import { Problem } from '@/lib/base/problem'
import { restartUsers } from './references'

vi.mock('@/lib/domain/access/access', () => ({ refusalsFor: () => ({ operate: null }) }))
vi.mock('./opened', () => ({ opened: () => ({}) }))
vi.mock('@/lib/services/clusters/list', () => ({ listClusters: () => [] }))
vi.mock('@/lib/services/read-model/connector-view', () => ({ withClusterCondition: (connector) => connector }))
vi.mock('@/lib/services/connectors/restart', async (original) => ({
  ...(await original<object>()),
  restartObstacle: () => null,
  async restartConnector(_app, _caller, { name }) {
    if (name === 'forbidden') throw new Problem('forbidden', 'This needs an operator.')
    if (name === 'unanswered') throw new Problem('unavailable', 'The restart may or may not happen.')
    return name === 'stopped' ? 'It is stopped.' : null
  },
}))

test('only a restart that may have happened is unconfirmed', async () => {
  const config = { password: '${file:db:password}' }
  const rows = ['running', 'stopped', 'forbidden', 'unanswered'].map((name) => ({
    connector: { cluster: 'dev', name, config },
  }))
  const clusters = new Map([['dev', { stored: () => ({}) }]])
  const app = { settings: { teams: {} }, views: { all: () => rows }, clusters }
  expect(await restartUsers(app as never, {} as never, config.password)).toEqual([
    { cluster: 'dev', name: 'running', error: null },
    { cluster: 'dev', name: 'stopped', error: 'It is stopped.' },
    { cluster: 'dev', name: 'forbidden', error: 'This needs an operator.' },
    { cluster: 'dev', name: 'unanswered', error: 'The restart may or may not happen.', unconfirmed: true },
  ])
})
