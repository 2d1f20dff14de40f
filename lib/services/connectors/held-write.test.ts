import { expect, it, vi } from 'vitest'
import { Keyring } from '@/lib/adapters/records/keyring'
import { discardHeldWrite } from './held-write'

const { claim, commit } = vi.hoisted(() => ({
  claim: {
    state: 'paused',
    stateRevision: 's2',
    record: { revision: 'r1', config: { name: 'a' }, team: null, state: 'running', stateRevision: 's1', author: 'ada' },
  },
  commit: vi.fn(),
}))

vi.mock('@/lib/services/write/commit', () => ({
  change(_app, connectorKey, decide) {
    const signer = { cluster: 'dev', keyring: new Keyring([Buffer.alloc(32).toString('base64')]) }
    const cluster = { registry: { topic: 'registry' }, signer, stored: () => ({ claim }) }
    return decide({ connectorKey, held: true, record: {}, cluster })
  },
  checkPrecondition: () => undefined,
  audit: (_app, _caller, _current, event) => event,
  commit,
}))

it('keeps a pause that came after the last applied config', async () => {
  await discardHeldWrite({}, { name: 'root', roles: ['admin'] }, { cluster: 'dev', name: 'a' }, {})
  expect(commit.mock.calls[0][2][1].after).toMatchObject({ state: 'paused', stateRevision: 's2' })
})
