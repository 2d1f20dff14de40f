import { decodeConfig } from '@/lib/domain/catalog/camel-values/encoding'
import { describeConfig } from '@/lib/domain/catalog/describe'
import { filledHistoryKeys } from '@/lib/domain/catalog/schema-history'
import { connectorClass, valueAt, type Config } from '@/lib/domain/connector/config'
import { resolvePlugin } from '@/lib/domain/plugins/plugin'
import type { Violation } from '@/lib/domain/connector/violation'
import { asConnectReads } from './as-connect-reads'
import type { Candidate, Finding, Subject, Surroundings } from './rule'
import { reaimed } from './repurposing'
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
import { termsFor } from './effective-policy'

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
/** For a team that the settings have dropped. */
const NO_RIGHTS = { access: 'read' as const, topicPrefixes: [], readPrefixes: [], secretPrefixes: [] }

export function subjectOf(around: Surroundings, candidate: Candidate): Subject {
  const { team, config: written } = candidate
  const config = asConnectReads(decodeConfig(written))
  const plugin = resolvePlugin(around.plugins, connectorClass(config))
  const className = plugin?.class ?? connectorClass(config)
  return {
    ...candidate,
    written,
    config: { ...config, 'connector.class': className },
    className,
    direction: plugin?.type === 'sink' || plugin?.type === 'source' ? plugin.type : describeConfig(config).direction,
    rights: team === null ? undefined : (around.teams.get(team) ?? NO_RIGHTS),
    terms: termsFor(around, team, className),
    around,
  }
}

/** What the server fills in from the settings is the admins' choice, and breaks no rule. */
const filledKeys = (subject: Subject): string[] => [
  ...filledMirrorKeys(subject),
  ...filledHistoryKeys(subject.config, subject.around.kafka),
]

function findingsOf(subject: Subject): Finding[] {
  const filled = filledKeys(subject)
  const counts = (finding: Finding): boolean => subject.terms.effectOf(finding) !== 'allow'
  const builtIn = BUILT_IN.flatMap((check) => check(subject)).filter(
    (each) => !filled.includes(each.key) && counts(each),
  )
  return [...excuseByCard(subject, builtIn), ...ADDED_CHECKS.flatMap((check) => check(subject))].filter(counts)
}

function violations({ terms }: Subject, findings: Finding[]): Violation[] {
  const distinct = new Map(findings.map((each) => [`${each.key}\0${each.rule}\0${each.message}`, each]))
  return [...distinct.values()].flatMap((finding) => {
    const effect = terms.effectOf(finding)
    const { key, rule, message, fix } = finding
    return effect === 'allow' ? [] : [{ key, rule, message, effect, ...(fix && { fix }) }]
  })
}

/** The rules that a connector breaks as it stands, whoever saved it. */
export function judge(around: Surroundings, candidate: Candidate): Violation[] {
  const subject = subjectOf(around, candidate)
  return violations(subject, findingsOf(subject)).slice(0, MAX_SHOWN)
}

const identity = ({ config }: Subject, { rule, key, about }: Finding): string =>
  JSON.stringify([rule, about ?? [key, valueAt(config, key)]])

/** The violations that a change introduces, and every warning, quotas apart. `accepted` is the config that it replaces. */
export function judgeChange(around: Surroundings, candidate: Candidate, accepted: Config | undefined): Violation[] {
  const subject = subjectOf(around, candidate)
  const findings = findingsOf(subject)
  if (!accepted) return violations(subject, findings)

  const former = subjectOf(around, { ...candidate, config: accepted })
  const formerFindings = findingsOf(former)
  // A finding counts as accepted only if it weighed as much before, which a change of class can alter.
  const weighed = (of: Subject, each: Finding): string => identity(of, each) + of.terms.effectOf(each)
  const known = new Map(formerFindings.map((each) => [weighed(former, each), each.amount ?? 0]))
  const isKept = (each: Finding): boolean => (known.get(weighed(subject, each)) ?? -1) >= (each.amount ?? 0)

  const faulty = new Set(formerFindings.map(({ key }) => key))
  const mended = (key: string): boolean => faulty.has(key) && valueAt(subject.config, key) === null
  const filled = filledKeys(subject)
  const turned = reaimed(subject, former.config, findings.filter(isKept), (key) => mended(key) || filled.includes(key))
  const told = findings.filter((each) => !isKept(each) || subject.terms.effectOf(each) === 'warn')
  return violations(subject, [...told, ...turned])
}
