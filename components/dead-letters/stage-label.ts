import type { DeadLetterCause } from '@/lib/contract/schemas/dead-letters'

const STAGES = new Map([
  ['KEY_CONVERTER', 'Key converter'],
  ['VALUE_CONVERTER', 'Value converter'],
  ['HEADER_CONVERTER', 'Header converter'],
  ['TRANSFORMATION', 'Transform'],
  ['TASK_PUT', 'Delivery'],
  ['OFFSET_MOVED', 'Skipped by hand'],
  ['KAFKA_CONSUME', 'Reading from Kafka'],
])
const TRANSFORM = 'transforms.'

/** Such as "Value converter" or "Transform mask". Connect names only a class, which several transforms may share. */
export function stageLabel({ stage, failedAt }: Pick<DeadLetterCause, 'stage' | 'failedAt'>): string {
  const aliases = failedAt.filter((step) => step.startsWith(TRANSFORM)).map((step) => step.slice(TRANSFORM.length))
  return `${STAGES.get(stage) ?? 'Unknown stage'} ${aliases.join(' or ')}`.trim()
}
