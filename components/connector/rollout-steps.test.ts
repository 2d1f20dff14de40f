import { expect, test } from 'vitest'
import { HEALTHS, SYNCS } from '@/lib/domain/connector/view'
import { rolloutSteps } from './rollout-steps'

test('running is ticked only when Connect has the revision and runs it', () => {
  const ticked = SYNCS.flatMap((sync) => HEALTHS.map((health) => ({ sync, health }))).filter(
    (status) => rolloutSteps({ ...status, state: 'running' }).at(-1)?.status === 'done',
  )
  expect(ticked).toEqual([{ sync: 'synced', health: 'running' }])
})

test('the last step is the state that was asked for', () => {
  expect(rolloutSteps({ sync: 'synced', health: 'paused', state: 'paused' }).at(-1)).toEqual({
    label: 'Paused',
    status: 'done',
  })
})

test('a rejected revision fails at applying, though the old one still runs', () => {
  const steps = rolloutSteps({ sync: 'rejected', health: 'running', state: 'running' })
  expect(steps.map((step) => step.status)).toEqual(['done', 'failed', 'waiting'])
})
