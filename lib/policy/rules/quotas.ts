import { connectorClass, type Config } from '@/lib/connector/config'
import { resolvePlugin } from '@/lib/connector/plugin'
import type { Finding, Subject } from '@/lib/policy/finding'
import { coversClass } from '@/lib/policy/terms'
import { tasksOf } from './limits'

/** A quota stops only growth, so a team that is over it can still edit. `others` are the team's other connectors. */
export function overQuota(subject: Subject, before: Config | undefined, others: () => Config[]): Finding[] {
  const { config, team, terms, around } = subject
  return terms.scopes.flatMap((scope) => {
    if (!scope.quota) return []
    const { connectors = Infinity, tasks = Infinity } = scope.quota
    const counts = (each: Config): boolean =>
      coversClass(scope, resolvePlugin(around.plugins, connectorClass(each))?.class ?? connectorClass(each))
    const counted = others().filter(counts)
    const former = before && counts(before) ? tasksOf(before) : undefined
    const used = counted.reduce((sum, each) => sum + tasksOf(each), 0)
    const quota = `On ${around.cluster}, the quota of ${team} is`

    const findings: Finding[] = []
    if (former === undefined && counted.length >= connectors) {
      const message = `${quota} ${connectors} connectors. Have one deleted, or ask for more.`
      findings.push({ key: 'name', rule: 'quotas', message })
    }
    if (tasksOf(config) > (former ?? 0) && used + tasksOf(config) > tasks) {
      const message = `${quota} ${tasks} tasks, and its other connectors leave ${Math.max(0, tasks - used)}.`
      findings.push({ key: 'tasks.max', rule: 'quotas', message })
    }
    return findings
  })
}
