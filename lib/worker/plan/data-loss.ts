import { effectOfReading, type ReadEffect } from '@/lib/domain/catalog/camel/reading'
import type { Config } from '@/lib/domain/connector/config'
import type { InstanceStatus } from '@/lib/domain/connector/health'

/** Camel's task says this when it fails before its route has read anything, as with a server that is away. */
const NEVER_STARTED = 'Failed to create and start Camel context'

const RECOVERY: Record<ReadEffect, string> = {
  deletes: 'Compare the topic with what was sent, and send again what is missing',
  moves: 'Compare the topic with the archive, and move back what is missing',
  marks: 'Compare the topic with the marked items, and unmark those that are missing',
  acknowledges: 'Compare the topic with what was sent, and send again what is missing',
}

/** What to tell of a failed task that may have taken items with it. A restart would show it as running, without them. */
export function lossAdvice(config: Config | undefined, { state, trace }: InstanceStatus): string | undefined {
  const effect = state === 'FAILED' && config && !trace?.includes(NEVER_STARTED) && effectOfReading(config)
  if (!effect) return undefined
  return `This source ${effect} what it reads, so the item that failed, and those read after it, may never reach Kafka. It is not restarted automatically. Fix the cause. ${RECOVERY[effect]}. Then restart it.`
}
