import { createHash } from 'node:crypto'
import { marksOf } from '@/lib/adapters/records/marks'
import { claimOf, seenOf } from '@/lib/adapters/records/status'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import type { Config } from '@/lib/domain/connector/config'
import { policyInput } from '@/lib/domain/policy/evaluate'
import type { PolicyInput } from '@/lib/domain/policy/rule'
import { hideSecrets } from '@/lib/domain/secrets/secrets'
import { namingEntries, topicsRevealValues, topicUsageOf } from '@/lib/domain/topics/topic-usage'
import { expectationsOf, type Expectations } from '@/lib/domain/warnings/expectations'
import type { LeaderContext } from '@/lib/worker/context'

/** What the warnings need of the config that Connect has. */
export interface Profile {
  expected: Expectations
  /** Changes with the config, and `naming` only with the team or with a key that names topics. */
  digest: string
  naming: string
  namedBySecret: boolean
  /** Whether Connect is asked for its topics. */
  tracked: boolean
  hasDeadLetterTopic: boolean
  mayWrite?: (topic: string) => boolean
  /** The stored values that it was made from. */
  inputs: unknown[]
}

const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 20)

/** `last` itself while nothing has changed, and undefined if there is no config to go by. */
export function profileOf(leader: LeaderContext, name: string, last?: Profile): Profile | undefined {
  const { runtime, cluster } = leader
  const claim = claimOf(runtime.status, cluster.name, name)
  // Under an intent, what Connect has may be someone else's connector.
  if (claim?.phase === 'intent') return undefined
  const stored: Config | undefined = claim?.record.config ?? seenOf(runtime.status, cluster.name, name)?.config
  if (!stored) return undefined
  const inputs = [stored, cluster.registry.get(name), cluster.plugins.generation]
  if (last?.inputs.every((input, index) => input === inputs[index])) return last

  const team = claim?.team ?? null
  const config = hideSecrets(stored, cluster.plugins.knownSecretKeys(stored, marksOf(cluster.stored(name))))
  return readProfile(policyInput(leader.policy(), { name, team, config, secretKeys: new Set() }), inputs)
}

export function readProfile(subject: PolicyInput, inputs: unknown[]): Profile {
  const { team, config } = subject
  const { askConnect, mayWrite } = topicUsageOf(subject)
  return {
    expected: expectationsOf(subject),
    digest: digestOf(Object.entries(config).sort()),
    naming: digestOf([team, subject.className, namingEntries(config).sort()]),
    namedBySecret: topicsRevealValues(config),
    tracked: askConnect || subject.direction === 'source',
    hasDeadLetterTopic: Boolean(deadLetterTopicOf(config)),
    mayWrite,
    inputs,
  }
}
