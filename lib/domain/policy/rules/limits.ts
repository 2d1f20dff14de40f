import type { Config } from '@/lib/domain/connector/config'
import { javaTrim } from '@/lib/domain/policy/as-connect-reads'
import { eachKey, type Check } from '@/lib/domain/policy/rule'

/** Java reads digits of any script. What is no number at all is left for Connect to refuse. */
export function tasksOf(config: Config): number {
  const value = javaTrim(config['tasks.max'] ?? '')
  if (/^\+?\d+$/.test(value)) return Math.max(1, Number(value))
  return /^\+?\p{Nd}+$/u.test(value) ? Infinity : 1
}

export const LIMIT_CHECKS: Check[] = [
  eachKey((key, value, { config, effective: { maxTasks } }) => {
    if (key === 'tasks.max' && tasksOf(config) > maxTasks)
      return { rule: 'tasks', message: `Use ${maxTasks} or fewer.`, about: key, amount: tasksOf(config) }
    if (key === 'tasks.max.enforce' && /^false$/i.test(value))
      return { rule: 'tasks', message: 'This lifts the limit on tasks. Leave it out.' }
    if (key === 'errors.log.include.messages' && /^true$/i.test(value))
      return { rule: 'logged-records', message: "This copies records into the worker's log. Use a dead-letter topic." }
  }),
]
