import type { ClaimProblem } from './claim-problems'

/** Who someone is. What they may do is worked out from the settings on every request. */
export interface Identity {
  id: string
  name: string
  groups: string[]
  claimProblems?: ClaimProblem[]
}
