import { counted, figure, some } from '@/lib/base/text'
import { TRIAL_SECONDS, type TrialCheck, type TrialRecord } from '@/lib/contract/schemas/trial'
import { stepKeys } from '@/lib/domain/catalog/chain'
import { NO_FIELDS_SENT, valueSteps } from '@/lib/domain/catalog/warnings/transforms'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { failureHint, isLoginRefused, isUnreachable } from '@/lib/domain/failures/hints'
import { readRegex } from '@/lib/domain/patterns/java-regex'
import { TABLES } from '@/lib/domain/runs/add-table'
import { absentField, endsInFields } from '@/lib/domain/runs/field-checks'
import { aliasesOf } from '@/lib/domain/runs/run-config'
import { replacedConverters } from '@/lib/domain/runs/source-trial'
import type { Verdict } from '@/lib/domain/runs/step-view'
import { signsIn } from '@/lib/domain/runs/support'
import { isAddress } from '@/lib/domain/secrets/kept-secrets'
import type { Observed, TrialScope } from './scope'

/** Turns what a trial observed into named checks. A check passes only on something that was seen to happen. */

export type JudgedRecord = Verdict & Pick<TrialRecord, 'topic' | 'partition' | 'offset' | 'key' | 'value' | 'output'>

export interface Findings extends Observed {
  direction: 'source' | 'sink'
  records: JudgedRecord[]
  /** Why there are no records, although the connector ran. */
  unsampled?: string
  /** A source's converter has stopped its task. */
  converterTrace?: string
  /** For Debezium, the listed tables that do not exist. Null if the snapshot did not end. */
  unmatched?: string[] | null
  withheld: string | null
  notes: string[]
}

/** An exception in words that the caller may see. */
export type Wording = (trace: string) => string

type Subject = Pick<TrialScope, 'config' | 'secretKeys'>

const check = (name: string, result: TrialCheck['result'], message: string, key?: string): TrialCheck => ({
  name,
  result,
  message,
  key: key ?? null,
})

export const stepNames = (config: Config): string[] => [
  'converters',
  ...aliasesOf(config).map((alias) => `transforms.${alias}`),
]

/** The checks of a config that was only validated. */
export function unrunChecks(config: Config, validated: boolean, why: string): TrialCheck[] {
  const signedIn = validated && signsIn(config) === 'in-validation'
  return [
    validated
      ? check('config', 'passed', 'Kafka Connect finds it valid.')
      : check('config', 'skipped', 'Kafka Connect was not asked.'),
    check('starts', 'skipped', why),
    signedIn
      ? check('signs in', 'passed', 'The plugin signed in while it validated.')
      : check('signs in', 'skipped', 'It was not run.'),
    ...stepNames(config).map((name) => check(name, 'skipped', 'It was not run.')),
  ]
}

/** The step's key whose value the message quotes, as in "Unknown field: amount". */
function keyQuoted(config: Config, step: string, message: string): string | undefined {
  const words = new Set(message.split(/[^\w.$@-]+/).flatMap((word) => [word, word.replace(/\.$/, '')]))
  const keys = stepKeys(config, 'transforms', step.slice('transforms.'.length)).filter(
    (key) => !/\.(type|predicate|negate)$/.test(key),
  )
  return (
    keys.find((key) => splitList(config[key]).some((item) => words.has(item.split(':')[0]!))) ??
    (keys.length === 1 ? keys[0] : undefined)
  )
}

function startChecks(
  { config, secretKeys }: Subject,
  { ending, started, records, direction }: Findings,
  words: Wording,
): TrialCheck[] {
  const when = signsIn(config)
  const keys = Object.keys(config)
  if (ending.kind === 'failed') {
    const { trace } = ending
    const message = [words(trace), failureHint(trace)].filter(Boolean).join(' ')
    const secrets = keys.filter((key) => secretKeys.has(key))
    const key = isLoginRefused(trace)
      ? (secrets.find((each) => /password/i.test(each)) ?? secrets[0])
      : isUnreachable(trace)
        ? keys.find((each) => !each.endsWith('.component') && isAddress(each, config[each]!))
        : undefined
    if (isLoginRefused(trace))
      return [check('starts', 'failed', 'It failed as it signed in.'), check('signs in', 'failed', message, key)]
    return [check('starts', 'failed', message, key), check('signs in', 'skipped', 'It failed before that was known.')]
  }
  if (!started)
    return [
      check('starts', 'failed', `No task was running within the trial's ${TRIAL_SECONDS} s.`),
      check('signs in', 'skipped', 'It did not start.'),
    ]
  const starts = check('starts', 'passed', 'Its task ran on Kafka Connect.')
  if (when === 'never') return [starts, check('signs in', 'skipped', 'This plugin signs in nowhere.')]
  if (when)
    return [
      starts,
      check('signs in', 'passed', `The plugin signed in as it ${when === 'at-start' ? 'started' : 'validated'}.`),
    ]
  if (direction === 'source' && records.length > 0)
    return [starts, check('signs in', 'passed', 'The other system gave it records.')]
  const unknown =
    direction === 'sink'
      ? 'This plugin may connect only at its first record, and a trial gives it none.'
      : 'No record came, and this plugin keeps running when it cannot sign in.'
  return [starts, check('signs in', 'skipped', unknown)]
}

function stepCheck(config: Config, findings: Findings, name: string, words: Wording): TrialCheck {
  const { records, direction, converterTrace, unsampled, ending } = findings
  const isHere = ({ at }: JudgedRecord): boolean =>
    name === 'converters' ? Boolean(at?.endsWith('.converter') && !at.startsWith('transforms.')) : at === name
  const replaced = direction === 'source' ? replacedConverters(config).join(' and ') : ''
  if (name === 'converters' && converterTrace)
    return replaced
      ? check(name, 'skipped', `JSON stood in for ${replaced}, and a converter failed. ${words(converterTrace)}`)
      : check(name, 'failed', words(converterTrace))
  const failures = records.filter((record) => record.outcome === 'failed' && isHere(record))
  const dropped = records.filter((record) => record.outcome === 'dropped' && isHere(record)).length
  // A source's converters come last.
  const converts = name === 'converters' && direction === 'source'
  const passed = records.filter(({ steps, outcome }) =>
    converts ? outcome === 'passed' : steps.some(({ step }) => step === name),
  ).length
  const reached = failures.length + dropped + passed
  if (failures[0]) {
    const message = words(failures[0].trace ?? '')
    const key = name === 'converters' ? failures[0].at! : keyQuoted(config, name, message)
    return check(name, 'failed', `${figure(failures.length)} of ${counted(reached, 'record')} failed. ${message}`, key)
  }
  const absent = name === 'converters' ? undefined : absentField(config, name, records)
  if (absent) return check(name, 'failed', `None of the tried records has the field "${absent.name}".`, absent.key)
  const lastValueKey = valueSteps(config).at(-1) ?? 'value.converter'
  if (lastValueKey === (name === 'converters' ? 'value.converter' : `${name}.type`) && endsInFields(config, records))
    return check(name, 'failed', NO_FIELDS_SENT, lastValueKey)
  if (converts && replaced)
    return check(name, 'skipped', `JSON stood in for ${replaced}, which might have registered a schema.`)
  if (reached === 0) return check(name, 'skipped', (ending.kind === 'done' && unsampled) || 'No record got this far.')
  return check(
    name,
    'passed',
    `${counted(passed, 'record')} passed${dropped > 0 ? `, and ${figure(dropped)} dropped` : ''}.`,
  )
}

function tableChecks(config: Config, { unmatched }: Findings): TrialCheck[] {
  if (unmatched === undefined) return []
  if (unmatched === null) return [check('tables', 'skipped', 'The snapshot did not end within the trial.')]
  if (unmatched.length > 0)
    return [check('tables', 'failed', `No table that the user can see matches ${some(unmatched)}.`, TABLES)]
  const unread = splitList(config[TABLES]).filter((entry) => !readRegex(`(?i)${entry}`))
  if (unread.length > 0) return [check('tables', 'skipped', `Patchbay cannot tell which tables match ${some(unread)}.`)]
  return [
    check(
      'tables',
      'passed',
      'Every listed table exists, and was read. Following changes needs further rights, which were not tried.',
    ),
  ]
}

export function checksOf(subject: Subject, findings: Findings, words: Wording): TrialCheck[] {
  const { config } = subject
  if (findings.ending.kind === 'refused')
    return unrunChecks(config, false, 'The config was refused.').with(
      0,
      check('config', 'failed', words(findings.ending.detail)),
    )
  const accepted = findings.started || findings.ending.kind === 'failed'
  const [converters, ...transforms] = stepNames(config).map((name) => stepCheck(config, findings, name, words))
  return [
    accepted
      ? check('config', 'passed', 'Kafka Connect finds it valid.')
      : check('config', 'skipped', 'Kafka Connect did not run it.'),
    ...startChecks(subject, findings, words),
    ...tableChecks(config, findings),
    ...(findings.direction === 'sink' ? [converters!, ...transforms] : [...transforms, converters!]),
  ]
}
