import { expect, it } from 'vitest'
import { Keyring } from '@/lib/adapters/records/keyring'
import { earlierIntentOf, replacing } from './replaced'

const keyring = new Keyring([Buffer.alloc(32).toString('base64')])
const [OLD, NEW] = [{ period: '1' }, { period: '2' }]

it.each([
  ['its create is unanswered', { unanswered: 'ours' }, true],
  ['Connect may still be validating its create', { removableAt: 1 }, true],
  ['Connect has answered', {}, false],
])("if an intent is replaced while %s (%j), its config still counts as Patchbay's: %s", (_title, safety, ours) => {
  const claim = { phase: 'intent', record: { state: 'running', stateRevision: 's' } }
  const facts = { claim, claimed: OLD, declared: { kind: 'live', config: NEW }, safety, now: 0 }
  const replaced = replacing(keyring, 'dev', facts)
  expect(!!earlierIntentOf(keyring, 'dev', { ...claim, replaced }, OLD)).toBe(ours)
})
