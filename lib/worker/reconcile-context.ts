import type { StatusWriter } from './apply/status-writer'
import type { LeaderContext } from './context'
import type { RolloutTracker } from './observe/rollout-tracker'
import type { Facts } from './plan/facts'

/** What one step for one name works with. `facts` are those that the step was planned on. */
export interface ReconcileContext {
  leader: LeaderContext
  name: string
  facts: Facts
  statusWriter: StatusWriter
  rollout: RolloutTracker
}
