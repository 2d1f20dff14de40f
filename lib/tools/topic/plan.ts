import { HOUR_MS } from '@/lib/base/time'
import type { TopicDescription, TopicInspection } from '@/prisma-free-state/types'

export const POLICY = 'cleanup.policy'

export type Tuning = Partial<Record<'segment.ms' | 'min.cleanable.dirty.ratio' | 'delete.retention.ms', string>>

export interface SettingChange {
  name: string
  /** Null if the broker does not tell. */
  before: string | null
  /** The value before is the broker's, and would follow a change of the broker's. */
  inherited: boolean
  after: string
  action: 'set' | 'keep' | 'skip'
}

export interface CompactionPlan {
  inspection: TopicInspection
  steps: SettingChange[]
  /** The topic's other overrides, which stay. */
  others: Record<string, string | null>
  warnings: string[]
}

/** Kafka reports a ratio of `0` as `0.0`. */
export const sameValue = (reported: string | null | undefined, wanted: string): boolean =>
  reported === wanted || (!!reported?.includes('.') && Number(reported) === Number(wanted))

export function stepsFor({ configs }: TopicDescription, tuning: Tuning): SettingChange[] {
  return Object.entries({ [POLICY]: 'compact', 'retention.ms': '-1', ...tuning }).flatMap(([name, after]) => {
    if (after === undefined) return []
    const { value: before = null, override = false } = configs[name] ?? {}
    return [
      { name, before, inherited: !override, after, action: override && sameValue(before, after) ? 'keep' : 'set' },
    ]
  })
}

export const changesOf = (steps: SettingChange[]): Record<string, string> =>
  Object.fromEntries(steps.flatMap(({ name, after, action }) => (action === 'set' ? [[name, after]] : [])))

export function otherOverrides({ configs }: TopicDescription, steps: SettingChange[]): CompactionPlan['others'] {
  const changes = changesOf(steps)
  const others = Object.entries(configs).filter(([name, setting]) => setting?.override && !(name in changes))
  return Object.fromEntries(others.map(([name, setting]) => [name, setting!.value]))
}

export const policiesIn = (value: string): string[] => value.split(',').map((policy) => policy.trim())

export const isCompacted = ({ configs }: TopicDescription): boolean => !!configs[POLICY]?.value?.includes('compact')

export function describeScatter({ scattered: { keys, examples } }: TopicInspection): string {
  const shown = examples.map(({ key, partitions }) => `${JSON.stringify(key.slice(0, 80))} (${partitions.join(', ')})`)
  return (
    `${keys === 1 ? '1 key is' : `${keys} keys are`} in several partitions, such as ${shown.join(', ')}. Compaction ` +
    'works on each partition alone, so such a key keeps a value in each, and a tombstone deletes only one of them.'
  )
}

export function warningsFor(inspection: TopicInspection, steps: SettingChange[]): string[] {
  const { description, scattered } = inspection
  const changes = changesOf(steps)
  const warnings = steps
    .filter(({ action }) => action === 'skip')
    .map(({ name }) => `The broker does not support setting ${name}, so it is skipped.`)
  if (!isCompacted(description)) {
    warnings.push(
      'Kafka will refuse every record without a key, so a producer that sends none will fail.',
      "A consumer that needs every record, and not just each key's latest, will miss some.",
    )
  }
  if (scattered.keys > 0) warnings.push(describeScatter(inspection))
  if (description.configs[POLICY]?.value?.includes('delete') && description.partitions.some(({ start }) => start > 0))
    warnings.push('The oldest records have been deleted already. A key that was written only there does not come back.')
  if (Number(changes['segment.ms']) < 60_000)
    warnings.push('With a segment.ms under a minute, a busy topic makes many small files, which can exhaust a broker.')
  if (Number(changes['delete.retention.ms']) < HOUR_MS)
    warnings.push('A reader that is more than delete.retention.ms behind can miss a tombstone, and keep a deleted key.')
  return warnings
}
