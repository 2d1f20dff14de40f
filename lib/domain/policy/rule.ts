import type { Fix } from '@/lib/base/problem'
import type { TeamRights } from '@/lib/domain/access/access'
import type { Direction } from '@/lib/domain/catalog/card'
import type { DeclaredCard } from '@/lib/domain/catalog/generated/settings-card'
import type { KafkaCluster, KafkaClusters } from '@/lib/domain/catalog/mirror/fill-in'
import type { Config } from '@/lib/domain/connector/config'
import type { PolicyEffect } from '@/lib/domain/connector/violation'
import type { Plugin } from '@/lib/domain/plugins/plugin'

/** The rules whose effect the settings can change. */
export const RULES = [
  'classes',
  'scripts',
  'loaded-classes',
  'login-modules',
  'client-overrides',
  'config-providers',
  'worker-files',
  'worker-identity',
  'camel-keys',
  'camel-expressions',
  'mirror-clusters',
  'references',
  'internal-topics',
  'write-topics',
  'read-topics',
  'unknown-topics',
  'tasks',
  'logged-records',
  'required-keys',
  'allowed-values',
  'patterns',
  'name-prefixes',
  'quotas',
] as const
export type RuleId = (typeof RULES)[number]

/** A config that breaks only these rules is safe to validate. One that breaks another could do harm while Connect validates it. */
const INERT: readonly RuleId[] = [
  'write-topics',
  'read-topics',
  'unknown-topics',
  'internal-topics',
  'tasks',
  'logged-records',
  'required-keys',
  'name-prefixes',
  'quotas',
]
export const actsInValidation = ({ rule }: { rule: string }): boolean => !INERT.some((each) => each === rule)

/** What a rule reports. The settings then give it an effect, and it becomes a `Violation`. */
export interface RuleViolation {
  key: string
  rule: RuleId | 'literal-secrets'
  /** Says what would pass. It quotes no secret. */
  message: string
  fix?: Fix
  /** What makes it the same violation before and after an edit. By default, its key and that key's value. */
  about?: string
  /** How far a limit is exceeded. An edit that does not raise it introduces no violation. */
  amount?: number
  /** What the key gives the connector: access to the worker itself, or credentials. See `repurposingViolations`. */
  grants?: 'worker' | 'credentials'
}

/** One entry of the settings' `policy.rules`. It applies where its three lists match; one left out matches all. */
export interface Scope {
  clusters?: string[]
  teams?: string[]
  classes?: string[]
  effects?: Partial<Record<RuleId, PolicyEffect | 'allow'>>
  warnOnly?: boolean
  allowKeys?: string[]
  maxTasks?: number
  requiredKeys?: string[]
  allowedValues?: Record<string, string[]>
  patterns?: Record<string, string>
  namePrefixes?: string[]
  quota?: { connectors?: number; tasks?: number }
}

/** What the settings say about one connector. Where entries disagree, the last wins. */
export interface EffectivePolicy {
  scopes: Scope[]
  maxTasks: number
  effectOf(violation: RuleViolation): PolicyEffect | 'allow'
}

/** All that policy knows of one Connect cluster. */
export interface ClusterPolicy {
  cluster: string
  plugins: readonly Plugin[]
  definition(className: string): readonly { name: string }[] | undefined
  teams: ReadonlyMap<string, TeamRights>
  kafkaClusters: KafkaClusters
  /** The Kafka cluster that this Connect cluster uses, if the settings say how a plugin reaches it. */
  kafka?: KafkaCluster
  cards: DeclaredCard[]
  /** Patchbay's topics, and those that the settings add. A name may end in `*`. */
  internalTopics: string[]
  forbidLiteralSecrets: boolean
  scopes: Scope[]
}

export interface Candidate {
  name: string
  team: string | null
  /** The config with its secrets decrypted, except those whose key is missing. */
  config: Config
  /** The keys that hold literal secrets. */
  secretKeys: ReadonlySet<string>
}

/** What a rule is given. The config names its class in full. */
export interface PolicyInput extends Candidate {
  /** The config as it was written. In `config`, Camel's values are decoded, so that no encoding hides one from a rule. */
  written: Config
  className: string
  direction: Direction
  /** A connector without a team has none, and skips the rules about a team's topics and references. */
  rights: TeamRights | undefined
  effective: EffectivePolicy
  policy: ClusterPolicy
}

export type Check = (input: PolicyInput) => RuleViolation[]

/** A rule that looks at one key at a time. It sees no empty value. */
export const eachKey =
  (check: (key: string, value: string, input: PolicyInput) => Omit<RuleViolation, 'key'> | undefined): Check =>
  (input) => {
    const violations: RuleViolation[] = []
    for (const key of Object.keys(input.config)) {
      const value = input.config[key]!.trim()
      const found = value === '' ? undefined : check(key.trim(), value, input)
      if (found) violations.push({ ...found, key })
    }
    return violations
  }

export const anyOf = (texts: readonly string[]): string => texts.map((text) => `"${text}"`).join(' or ')
