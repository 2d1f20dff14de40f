import type { Connector } from '@/lib/domain/connector/view'

export interface RolloutStep {
  label: string
  status: 'done' | 'active' | 'failed' | 'waiting'
}

const GOALS = { running: 'Running', paused: 'Paused', stopped: 'Stopped' }

/** How far the saved revision has come. Health counts only once Connect has that revision: before, it is the old one's. */
export function rolloutSteps({ sync, health, state }: Pick<Connector, 'sync' | 'health' | 'state'>): RolloutStep[] {
  const saved: RolloutStep = { label: 'Saved', status: 'done' }
  const goal = (status: RolloutStep['status']): RolloutStep => ({ label: GOALS[state], status })
  if (sync === 'pending') return [saved, { label: 'Applying', status: 'active' }, goal('waiting')]
  if (sync === 'rejected' || sync === 'conflict')
    return [saved, { label: 'Not applied', status: 'failed' }, goal('waiting')]
  if (sync !== 'synced') return []

  const applied: RolloutStep = { label: 'Applied', status: 'done' }
  if (health === state) return [saved, applied, goal('done')]
  if (health === 'failed') return [saved, applied, { label: 'Failed', status: 'failed' }]
  if (health === 'degraded') return [saved, applied, { label: 'Degraded', status: 'failed' }]
  if (health === 'starting' && state === 'running') return [saved, applied, { label: 'Starting', status: 'active' }]
  return [saved, applied, goal('waiting')]
}
