import type { Config } from '@/lib/domain/connector/config'
import { DEFAULT_ALLOWANCE } from '@/lib/domain/connector/warning'
import { policyInput } from '@/lib/domain/policy/evaluate'
import type { ClusterPolicy, PolicyInput, Scope } from '@/lib/domain/policy/rule'
import { decideWarnings, lastingMemory, type WarningState } from './decide'
import { expectationsOf } from './expectations'
import type { WarningFacts } from './facts'

export const MINUTE = 60_000
export const GRACES = { stalledSeconds: 600, neverWrittenSeconds: 900, missingTablesSeconds: 180 }

export const SINK = { 'connector.class': 'com.acme.AcmeSinkConnector', topics: 'payments.a' }
export const SOURCE = { 'connector.class': 'com.acme.AcmeSourceConnector', topic: 'payments.a' }

export function subjectOf(config: Config, team: string | null = 'payments', scopes: Scope[] = []): PolicyInput {
  const rights = { access: 'edit' as const, topicPrefixes: ['payments.'], readPrefixes: [], secretPrefixes: [] }
  const policy: ClusterPolicy = {
    cluster: 'dev',
    plugins: [],
    definition: () => undefined,
    teams: new Map([['payments', rights]]),
    kafkaClusters: {},
    cards: [],
    internalTopics: [],
    forbidLiteralSecrets: false,
    scopes,
  }
  return policyInput(policy, { name: 'orders', team, config, secretKeys: new Set() })
}

/** For unit tests: one connector's decisions over time. Facts stay as they are until a step changes them. */
export function timeline(config: Config, first: Partial<WarningFacts> = {}) {
  const expected = expectationsOf(subjectOf(config))
  let facts: WarningFacts = {
    now: 0,
    health: 'running',
    tasks: 1,
    expected,
    allowance: DEFAULT_ALLOWANCE,
    graces: GRACES,
    ...first,
  }
  let state: ReturnType<typeof decideWarnings> = { warnings: [], memory: {}, questions: {} }
  return {
    /** The kinds of its warnings at this minute, with every sample and answer as fresh as that unless given. */
    at(minute: number, change: Partial<WarningFacts> = {}): string {
      const now = minute * MINUTE
      const fresh = <Each>(each: Each): Each => each && { ...each, at: now }
      const { topics, offsets, written, consumed } = facts
      const samples = { topics: fresh(topics), offsets: fresh(offsets), written: fresh(written) }
      facts = { ...facts, ...samples, consumed: fresh(consumed), now, ...change }
      state = decideWarnings(facts, state)
      return state.warnings.map(({ kind }) => kind).join()
    },
    /** Keeps only what the status topic would. */
    changeLeader(): void {
      const stored: WarningState = { warnings: state.warnings, memory: lastingMemory(state, facts.now) }
      state = { ...(JSON.parse(JSON.stringify(stored)) as WarningState), questions: {} }
    },
    get state() {
      return state
    },
  }
}

export const reported = (names: string[] | undefined, minute = 0): Pick<WarningFacts, 'topics'> => ({
  topics: { at: minute * MINUTE, changedAt: 0, names },
})

export const offsetsAt = (minute: number, ...offsets: object[]): Pick<WarningFacts, 'offsets'> => ({
  offsets: {
    at: minute * MINUTE,
    entries: offsets.map((offset) => ({ partition: '{}', offset: JSON.stringify(offset) })),
  },
})
