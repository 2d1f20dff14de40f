import { progress } from '@/lib/entry/cli/terminal'
import { inBatches, sendBatch } from './batches'
import { isFailure, type Failure } from './failure'
import { needsSave, type ApplyItem, type PlannedSave } from './plan'
import type { ClusterClient } from './session'

export const skipped = (item: ApplyItem): ApplyItem => (needsSave(item) ? { ...item, outcome: 'skipped' } : item)

/**
 * Saves what the plan found changed, each on the condition that it is still as the plan saw it. A call that fails ends
 * the work, and every connector has an outcome all the same.
 */
export async function save(
  session: ClusterClient,
  steps: PlannedSave[],
  { comment, signal }: { comment?: string; signal?: AbortSignal },
): Promise<{ items: ApplyItem[]; failure?: Failure }> {
  const results = new Map<PlannedSave, ApplyItem>()
  const due = steps.filter(({ item }) => needsSave(item))
  let failure: Failure | undefined

  for (const batch of inBatches(due, ({ entry }) => entry)) {
    progress(`Sent ${results.size} of ${due.length} changes.`)
    const connectors = batch.map(({ entry, item }) => ({ ...entry, revision: item.revision }))
    try {
      const { items: answers } = await sendBatch(session, { connectors, comment }, signal)
      batch.forEach((step, at) => results.set(step, { ...step.item, ...answers[at]!, warnings: step.item.warnings }))
      if (answers.some(({ outcome }) => outcome === 'unknown')) break
    } catch (error) {
      if (!isFailure(error)) throw error
      failure = error
      if (error.facts.uncertain)
        for (const step of batch) results.set(step, { ...step.item, outcome: 'unknown', revision: null })
      break
    }
  }
  return { items: steps.map((step) => results.get(step) ?? skipped(step.item)), failure }
}
