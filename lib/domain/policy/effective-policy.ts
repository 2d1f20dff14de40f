import type { PolicyEffect } from '@/lib/domain/connector/violation'
import { matchesGlob } from '@/lib/domain/patterns/glob'
import { simpleName } from '@/lib/domain/plugins/plugin'
import type { RuleViolation, Scope, EffectivePolicy, ClusterPolicy } from './rule'

const DEFAULT_MAX_TASKS = 32
const REVIEWED: readonly string[] = ['read-topics', 'unknown-topics']

export const coversClass = ({ classes }: Scope, className: string): boolean =>
  classes?.some((each) => matchesGlob(className, each) || simpleName(className) === each) ?? true

export function effectivePolicy(policy: ClusterPolicy, team: string | null, className: string): EffectivePolicy {
  const scopes = policy.scopes.filter(
    (scope) =>
      (scope.clusters?.includes(policy.cluster) ?? true) &&
      (scope.teams?.includes(team ?? '') ?? true) &&
      coversClass(scope, className),
  )
  const last = <Value>(pick: (scope: Scope) => Value | undefined): Value | undefined =>
    scopes.map(pick).findLast((value) => value !== undefined)

  function effectOf({ rule, key, grants }: RuleViolation): PolicyEffect | 'allow' {
    if (rule === 'literal-secrets') return 'refuse'
    // Allowing a key allows neither Camel's expressions nor other teams' references in it.
    const aboutTheKey = grants !== undefined && !['references', 'camel-expressions', 'internal-topics'].includes(rule)
    if (aboutTheKey && scopes.some(({ allowKeys }) => allowKeys?.some((each) => matchesGlob(key, each)))) return 'allow'
    const effect = last(({ effects }) => effects?.[rule]) ?? (REVIEWED.includes(rule) ? 'review' : 'refuse')
    return effect !== 'allow' && last(({ warnOnly }) => warnOnly) ? 'warn' : effect
  }
  return { scopes, maxTasks: last(({ maxTasks }) => maxTasks) ?? DEFAULT_MAX_TASKS, effectOf }
}
