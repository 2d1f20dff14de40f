import { z } from 'zod'

/** What counts towards a quota, by team and plugin class. As a change to it, the numbers may be negative. */
export const usageSchema = z.object({ team: z.string(), class: z.string(), connectors: z.int(), tasks: z.int() })
export type Usage = z.infer<typeof usageSchema>

/** Leaves one entry for each team and class that has anything. */
export function sumUsage(list: readonly Usage[]): Usage[] {
  const sums = new Map<string, Usage>()
  for (const each of list) {
    const key = `${each.team}\0${each.class}`
    const { connectors = 0, tasks = 0 } = sums.get(key) ?? {}
    sums.set(key, { ...each, connectors: connectors + each.connectors, tasks: tasks + each.tasks })
  }
  return [...sums.values()].filter(({ connectors, tasks }) => connectors !== 0 || tasks !== 0)
}
