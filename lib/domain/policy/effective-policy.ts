import { simpleName } from '@/lib/domain/plugins/plugin'
import type { Effect } from '@/lib/domain/connector/violation'
import { fits, type Finding, type RuleId, type Surroundings } from './rule'

const DEFAULT_MAX_TASKS = 32
const REVIEWED: readonly string[] = ['read-topics', 'unknown-topics']

/** One entry of the settings' `policy.rules`. It applies where its three lists match; one left out matches all. */
export interface Scope {
  clusters?: string[]
  teams?: string[]
  classes?: string[]
  effects?: Partial<Record<RuleId, Effect | 'allow'>>
  warnOnly?: boolean
  allowKeys?: string[]
  maxTasks?: number
  requiredKeys?: string[]
  allowedValues?: Record<string, string[]>
  patterns?: Record<string, string>
  namePrefixes?: string[]
  quota?: { connectors?: number; tasks?: number }
}

/** What the settings say about one connector. Where entries disagree, the last wins. */
export interface Terms {
  scopes: Scope[]
  maxTasks: number
  effectOf(finding: Finding): Effect | 'allow'
}

export const coversClass = ({ classes }: Scope, className: string): boolean =>
  classes?.some((each) => fits(className, each) || simpleName(className) === each) ?? true

export function termsFor(around: Surroundings, team: string | null, className: string): Terms {
  const scopes = around.scopes.filter(
    (scope) =>
      (scope.clusters?.includes(around.cluster) ?? true) &&
      (scope.teams?.includes(team ?? '') ?? true) &&
      coversClass(scope, className),
  )
  const last = <Value>(pick: (scope: Scope) => Value | undefined): Value | undefined =>
    scopes.map(pick).findLast((value) => value !== undefined)

  function effectOf({ rule, key, lends }: Finding): Effect | 'allow' {
    if (rule === 'literal-secrets') return 'refuse'
    // Allowing a key allows neither Camel's expressions nor other teams' references in it.
    const aboutTheKey = lends !== undefined && !['references', 'camel-expressions', 'internal-topics'].includes(rule)
    if (aboutTheKey && scopes.some(({ allowKeys }) => allowKeys?.some((each) => fits(key, each)))) return 'allow'
    const effect = last(({ effects }) => effects?.[rule]) ?? (REVIEWED.includes(rule) ? 'review' : 'refuse')
    return effect !== 'allow' && last(({ warnOnly }) => warnOnly) ? 'warn' : effect
  }
  return { scopes, maxTasks: last(({ maxTasks }) => maxTasks) ?? DEFAULT_MAX_TASKS, effectOf }
}
