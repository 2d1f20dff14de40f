import type { Fix } from '@/lib/base/problem'
import type { TeamRights } from '@/lib/domain/access/access'
import type { Direction } from '@/lib/domain/catalog/card'
import type { DeclaredCard } from '@/lib/domain/catalog/generated/settings-card'
import type { KafkaCluster, KafkaClusters } from '@/lib/domain/catalog/mirror/fill-in'
import type { Config } from '@/lib/domain/connector/config'
import type { Plugin } from '@/lib/domain/plugins/plugin'
import type { Scope, Terms } from './effective-policy'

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

/** Breaking these does nothing until the connector runs. Breaking another can take effect in Connect's validation. */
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

export interface Finding {
  key: string
  rule: RuleId | 'literal-secrets'
  /** Says what would pass. It quotes no secret. */
  message: string
  fix?: Fix
  /** What makes it the same finding before and after an edit. By default, its key and that key's value. */
  about?: string
  /** An edit that does not raise this introduces nothing. */
  amount?: number
  /** What it lends to the rest of the config: a hold on the worker itself, or credentials. See `reaimed`. */
  lends?: 'worker' | 'credentials'
}

/** All that policy knows of one Connect cluster. */
export interface Surroundings {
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
  /** Opened, as far as it opens. */
  config: Config
  /** The keys that hold literal secrets. */
  secretKeys: ReadonlySet<string>
}

/** What a rule is given. The config names its class in full. */
export interface Subject extends Candidate {
  /** `config` holds Camel's values as they arrive, so that no encoding hides one from a rule. These are as written. */
  written: Config
  className: string
  direction: Direction
  /** Undefined without a team, where the rules about a team's topics and references have nothing to go by. */
  rights: TeamRights | undefined
  terms: Terms
  around: Surroundings
}

export type Check = (subject: Subject) => Finding[]

/** A rule that looks at one key at a time. It sees no empty value. */
export const eachKey =
  (check: (key: string, value: string, subject: Subject) => Omit<Finding, 'key'> | undefined): Check =>
  (subject) => {
    const findings: Finding[] = []
    for (const key of Object.keys(subject.config)) {
      const value = subject.config[key]!.trim()
      const found = value === '' ? undefined : check(key.trim(), value, subject)
      if (found) findings.push({ ...found, key })
    }
    return findings
  }

export const anyOf = (texts: readonly string[]): string => texts.map((text) => `"${text}"`).join(' or ')

/** A name from the settings, which stands for all that start so if it ends in `*`. */
export const fits = (name: string, wanted: string): boolean =>
  wanted.endsWith('*') ? name.startsWith(wanted.slice(0, -1)) : name === wanted
