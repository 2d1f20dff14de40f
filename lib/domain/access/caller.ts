import type { ClaimProblem } from './claim-problems'

export type Role = 'admin' | 'reviewer' | 'operator'

/** Who is calling. Being an engineer is no role: it is being in a team. */
export interface Caller {
  /** Stable: the provider's `sub`, or `token:<name>`. */
  id: string
  /** What history shows. */
  name: string
  roles: Role[]
  teams: string[]
  /** Why a person may lack rights that they are meant to have. */
  claimProblems?: ClaimProblem[]
}

export const isAdmin = (caller: Caller): boolean => caller.roles.includes('admin')
