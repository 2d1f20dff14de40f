import { setTimeout as sleep } from 'node:timers/promises'
import type { ScanOptions, TopicAdmin, TopicDescription, TopicInspection } from '@/prisma-free-state/types'
import { refusal, TopicError } from './errors'
import { requireWhole, sameEnds } from './guards'
import { changesOf, isCompacted, otherOverrides, POLICY, sameValue, stepsFor, warningsFor } from './plan'
import type { CompactionPlan, SettingChange, Tuning } from './plan'

/** New settings reach the brokers through the controller's log. */
const VERIFY_MS = 10_000

export interface CompactHooks extends ScanOptions {
  show(plan: CompactionPlan): void
  /** Called only if there is something to change. It throws to call that off. */
  confirm(): Promise<void>
}

/** Makes a topic compacted in place. Resolves to whether it changed anything. */
export async function compactTopic(
  store: TopicAdmin,
  found: TopicDescription,
  tuning: Tuning,
  hooks: CompactHooks,
): Promise<boolean> {
  const { topic } = found
  const steps = await supported(store, topic, stepsFor(found, tuning))
  const changes = changesOf(steps)
  let seen = await store.inspectTopic(topic, hooks)
  hooks.show({ inspection: seen, steps, others: otherOverrides(found, steps), warnings: warningsFor(seen, steps) })
  if (Object.keys(changes).length === 0) return false
  requireNoLoss(seen)
  await hooks.confirm()

  const lookAgain = async (now: TopicDescription | undefined): Promise<TopicInspection> =>
    now && sameEnds(seen.description, now) ? { ...seen, description: now } : store.inspectTopic(topic, hooks)
  // The question may have waited for a long time.
  seen = await lookAgain(await store.describeTopic(topic))
  requireNoLoss(seen)
  const before = seen.description
  await store.configureTopic(topic, changes)
  const after = await verified(store, topic, changes, otherOverrides(before, steps))
  if (isCompacted(before)) return true

  // Until the change, Kafka took records without a key. The cleaner spares the newest segment, where they would be.
  const unverified = (reason: string): TopicError => {
    const unknown = 'whether a record without a key arrived at the last moment is unknown'
    return new TopicError('unverified', `The settings of ${topic} are changed, but ${unknown}: ${reason}`)
  }
  const last = await lookAgain(after).catch((error: Error) => Promise.reject(unverified(error.message)))
  if (last.keyless === 0 && last.blocked.length > 0)
    throw unverified('a transaction is open. Run "patchbay topic inspect" once it has ended.')
  if (last.keyless === 0) return true
  const policy = before.configs[POLICY]?.value ?? 'delete'
  await store.configureTopic(topic, { [POLICY]: policy })
  throw new TopicError(
    'keyless',
    `A record without a key arrived during the change, so ${POLICY} is ${policy} again. The other new settings stay.`,
  )
}

async function supported(store: TopicAdmin, topic: string, steps: SettingChange[]): Promise<SettingChange[]> {
  const unsupported = await store.unsupportedConfigs(topic, changesOf(steps))
  if (steps.some(({ name, before, after }) => name === POLICY && unsupported.includes(name) && before !== after)) {
    const cause = 'Tiered storage rules it out, and so do some Kafka-compatible services.'
    throw refusal('unsupported', `The broker does not support ${POLICY}=compact for ${topic}. ${cause}`)
  }
  return steps.map((step) => (unsupported.includes(step.name) ? { ...step, action: 'skip' } : step))
}

function requireNoLoss(inspection: TopicInspection): void {
  const { keyless, description } = inspection
  if (keyless > 0) {
    throw refusal(
      'keyless',
      `${description.topic} has ${keyless === 1 ? '1 record' : `${keyless} records`} without a key, which compaction ` +
        'would delete. Write what you need again with a key, and wait until retention has removed the rest.',
    )
  }
  requireWhole(inspection)
}

async function verified(
  store: TopicAdmin,
  topic: string,
  changes: Record<string, string>,
  others: CompactionPlan['others'],
): Promise<TopicDescription> {
  for (const deadline = Date.now() + VERIFY_MS; ; await sleep(100)) {
    const now = await store.describeTopic(topic).catch((error: Error) => {
      throw new TopicError('unverified', `Kafka took the new settings, but did not give them back: ${error.message}`)
    })
    const wrong = Object.entries({ ...others, ...changes }).flatMap(([name, wanted]) => {
      const value = now?.configs[name]?.value
      return wanted === null || sameValue(value, wanted) ? [] : [`${name} is ${value ?? 'missing'}, not ${wanted}`]
    })
    if (now && wrong.length === 0) return now
    if (Date.now() > deadline)
      throw new TopicError('unverified', `Kafka took the new settings of ${topic}, but ${wrong.join('; ')}.`)
  }
}
