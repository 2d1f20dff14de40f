import type { Config } from '@/lib/domain/connector/config'
import type { Violation } from '@/lib/domain/connector/violation'
import { resolvePlugin } from '@/lib/domain/plugins/plugin'
import { javaTrim } from '@/lib/domain/policy/as-connect-reads'
import { coversClass } from '@/lib/domain/policy/effective-policy'
import type { RuleViolation, PolicyInput } from '@/lib/domain/policy/rule'
import type { Usage } from '@/lib/domain/policy/usage'
import { tasksOf } from './limits'

/** Connect reads `tasks.max` as a Java int. */
const MOST_TASKS = 2 ** 31 - 1

export const usageOf = (team: string, config: Config): Usage => ({
  team,
  class: javaTrim(config['connector.class'] ?? ''),
  connectors: 1,
  tasks: Math.min(tasksOf(config), MOST_TASKS),
})

/** A quota stops only growth, so a team that is over it can still edit. `others` is what its other connectors use. */
function quotaFindings(input: PolicyInput, before: Config | undefined, others: () => Usage[]): RuleViolation[] {
  const { config, team, effective, policy } = input
  return effective.scopes.flatMap((scope) => {
    if (!scope.quota || team === null) return []
    const { connectors = Infinity, tasks = Infinity } = scope.quota
    const counts = (each: Usage): boolean =>
      !scope.classes || coversClass(scope, resolvePlugin(policy.plugins, each.class)?.class ?? each.class)
    const former = before && counts(usageOf(team, before)) ? tasksOf(before) : undefined
    if (former !== undefined && tasksOf(config) <= former) return []
    const counted = others().filter(counts)
    const used = (what: 'connectors' | 'tasks'): number => counted.reduce((sum, each) => sum + each[what], 0)
    const quota = `On ${policy.cluster}, the quota of ${team} is`

    const violations: RuleViolation[] = []
    if (former === undefined && used('connectors') >= connectors) {
      const message = `${quota} ${connectors} connectors. Have one deleted, or ask for more.`
      violations.push({ key: 'name', rule: 'quotas', message })
    }
    if (used('tasks') + tasksOf(config) > tasks) {
      const message = `${quota} ${tasks} tasks, and its other connectors leave ${Math.max(0, tasks - used('tasks'))}.`
      violations.push({ key: 'tasks.max', rule: 'quotas', message })
    }
    return violations
  })
}

/** Quotas are evaluated apart from the other rules, since what the team uses can change until the commit. */
export const evaluateQuotas = (input: PolicyInput, before: Config | undefined, others: () => Usage[]): Violation[] =>
  quotaFindings(input, before, others).flatMap((violation) => {
    const effect = input.effective.effectOf(violation)
    return effect === 'allow' ? [] : [{ ...violation, effect }]
  })
