import { decodeConfig } from '@/lib/domain/catalog/camel-values/encoding'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { filledHistoryKeys } from '@/lib/domain/catalog/schema-history'
import { connectorClass, valueAt, type Config } from '@/lib/domain/connector/config'
import type { Violation } from '@/lib/domain/connector/violation'
import { resolvePlugin } from '@/lib/domain/plugins/plugin'
import { asConnectReads } from './as-connect-reads'
import { effectivePolicy } from './effective-policy'
import { repurposingViolations } from './repurposing'
import type { Candidate, RuleViolation, PolicyInput, ClusterPolicy } from './rule'
import { ADDED_CHECKS } from './rules/added'
import { CAMEL_CHECKS } from './rules/camel'
import { CLASS_CHECKS } from './rules/classes'
import { CLIENT_CHECKS } from './rules/clients'
import { LIMIT_CHECKS } from './rules/limits'
import { filledMirrorKeys, MIRROR_CHECKS } from './rules/mirror'
import { SECRET_CHECKS } from './rules/secrets'
import { TOPIC_CHECKS } from './rules/topics'
import { WORKER_CHECKS } from './rules/worker'
import { excuseByCard } from './settings-cards'

const BUILT_IN = [
  CLASS_CHECKS,
  MIRROR_CHECKS,
  CLIENT_CHECKS,
  WORKER_CHECKS,
  CAMEL_CHECKS,
  SECRET_CHECKS,
  TOPIC_CHECKS,
  LIMIT_CHECKS,
].flat()
const MAX_SHOWN = 100
/** The rights of a team that the settings no longer have. */
const NO_RIGHTS = { access: 'read' as const, topicPrefixes: [], readPrefixes: [], secretPrefixes: [] }

export function policyInput(policy: ClusterPolicy, candidate: Candidate): PolicyInput {
  const { team, config: written } = candidate
  const config = asConnectReads(decodeConfig(written))
  const plugin = resolvePlugin(policy.plugins, connectorClass(config))
  const className = plugin?.class ?? connectorClass(config)
  return {
    ...candidate,
    written,
    config: { ...config, 'connector.class': className },
    className,
    direction: plugin?.type === 'sink' || plugin?.type === 'source' ? plugin.type : describeConfig(config).direction,
    rights: team === null ? undefined : (policy.teams.get(team) ?? NO_RIGHTS),
    effective: effectivePolicy(policy, team, className),
    policy,
  }
}

/** What the server fills in from the settings is the admins' choice, and breaks no rule. */
const filledKeys = (input: PolicyInput): string[] => [
  ...filledMirrorKeys(input),
  ...filledHistoryKeys(input.config, input.policy.kafka),
]

function violationsOf(input: PolicyInput): RuleViolation[] {
  const filled = filledKeys(input)
  const counts = (violation: RuleViolation): boolean => input.effective.effectOf(violation) !== 'allow'
  const builtIn = BUILT_IN.flatMap((check) => check(input)).filter((each) => !filled.includes(each.key) && counts(each))
  return [...excuseByCard(input, builtIn), ...ADDED_CHECKS.flatMap((check) => check(input))].filter(counts)
}

function withEffects({ effective }: PolicyInput, violations: RuleViolation[]): Violation[] {
  const distinct = new Map(violations.map((each) => [`${each.key}\0${each.rule}\0${each.message}`, each]))
  return [...distinct.values()].flatMap((violation) => {
    const effect = effective.effectOf(violation)
    const { key, rule, message, fix } = violation
    return effect === 'allow' ? [] : [{ key, rule, message, effect, ...(fix && { fix }) }]
  })
}

/** The rules that a connector breaks as it stands, whoever saved it. */
export function evaluatePolicy(policy: ClusterPolicy, candidate: Candidate): Violation[] {
  const input = policyInput(policy, candidate)
  return withEffects(input, violationsOf(input)).slice(0, MAX_SHOWN)
}

const identity = ({ config }: PolicyInput, { rule, key, about }: RuleViolation): string =>
  JSON.stringify([rule, about ?? [key, valueAt(config, key)]])

/** The violations that a change introduces, and every warning, quotas apart. `accepted` is the config that it replaces. */
export function evaluateChange(policy: ClusterPolicy, candidate: Candidate, accepted: Config | undefined): Violation[] {
  const input = policyInput(policy, candidate)
  const violations = violationsOf(input)
  if (!accepted) return withEffects(input, violations)

  const former = policyInput(policy, { ...candidate, config: accepted })
  const formerViolations = violationsOf(former)
  // A violation counts as accepted only if it had the same effect before, which a change of class can alter.
  const weighed = (of: PolicyInput, each: RuleViolation): string => identity(of, each) + of.effective.effectOf(each)
  const known = new Map(formerViolations.map((each) => [weighed(former, each), each.amount ?? 0]))
  const isKept = (each: RuleViolation): boolean => (known.get(weighed(input, each)) ?? -1) >= (each.amount ?? 0)

  const faulty = new Set(formerViolations.map(({ key }) => key))
  const mended = (key: string): boolean => faulty.has(key) && valueAt(input.config, key) === null
  const filled = filledKeys(input)
  const repurposed = repurposingViolations(
    input,
    former.config,
    violations.filter(isKept),
    (key) => mended(key) || filled.includes(key),
  )
  const told = violations.filter((each) => !isKept(each) || input.effective.effectOf(each) === 'warn')
  return withEffects(input, [...told, ...repurposed])
}
