export type Role = 'admin' | 'reviewer' | 'operator'

/** Who is calling. Being an engineer is no role: it is being in a team. */
export interface Caller {
  /** Stable: the provider's `sub`, or `token:<name>`. */
  id: string
  /** What history shows. */
  name: string
  roles: Role[]
  teams: string[]
}

export const isAdmin = (caller: Caller): boolean => caller.roles.includes('admin')
