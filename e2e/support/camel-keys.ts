import type { Config } from '@/lib/domain/connector/config'
import { policyInput } from '@/lib/domain/policy/evaluate'
import type { ClusterPolicy } from '@/lib/domain/policy/rule'
import { CAMEL_CHECKS } from '@/lib/domain/policy/rules/camel'

const DEFAULTS: ClusterPolicy = {
  cluster: 'dev',
  plugins: [],
  definition: () => undefined,
  teams: new Map(),
  kafkaClusters: {},
  cards: [],
  internalTopics: [],
  forbidLiteralSecrets: false,
  scopes: [],
}

/** The `camel.*` keys of a config that the default policy refuses an engineer. */
export const refusedCamelKeys = (config: Config): string[] =>
  CAMEL_CHECKS.flatMap((check) =>
    check(policyInput(DEFAULTS, { name: 'a', team: null, config, secretKeys: new Set() })),
  )
    .filter(({ rule }) => rule === 'camel-keys')
    .map(({ key }) => key)
