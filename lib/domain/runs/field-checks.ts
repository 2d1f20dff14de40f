import { leavesValueAlone, cannotSendFields, usesConverter } from '@/lib/domain/catalog/hazards/converters'
import { splitList, type Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'
import type { StepView, Verdict } from './step-view'

/** What Connect lets pass in a trial, and would lose data or fail in the other system. */

/** On a value with no schema, these do nothing about a field that is not there, or give null. */
const FIELD_OPTIONS = new Map([
  ['ExtractField$Value', ['field']],
  ['MaskField$Value', ['fields']],
  ['ReplaceField$Value', ['include', 'exclude', 'renames']],
  ['ValueToKey', ['fields']],
])

/** The first field that a step names and no value going into it has. */
export function absentField(
  config: Config,
  step: string,
  verdicts: Verdict[],
): { key: string; name: string } | undefined {
  const options = FIELD_OPTIONS.get(simpleName(config[`${step}.type`]?.trim() ?? '')) ?? []
  const inputs = verdicts.flatMap(({ steps }) => steps[steps.findIndex((each) => each.step === step) - 1] ?? [])
  const isJudged = inputs.some(({ fields }) => fields.length > 0) && inputs.every(({ note }) => note === null)
  if (!isJudged || config[`${step}.predicate`] || /v2/i.test(config[`${step}.field.syntax.version`] ?? ''))
    return undefined
  // The fields of Java's text are only guessed, so a name that occurs anywhere in it counts as there.
  const has = (name: string): boolean =>
    inputs.some(({ value }) => value?.includes(`${name}=`) || value?.includes(`${name}"`))
  return options
    .map((option) => `${step}.${option}`)
    .flatMap((key) => splitList(config[key]).map((item) => ({ key, name: item.split(':')[0]! })))
    .find(({ name }) => /^[\w.-]+$/.test(name) && !has(name))
}

/** Whether a record leaves the last step with fields, for a sink that cannot send those. */
export function endsInFields(config: Config, verdicts: Verdict[]): boolean {
  const isParsed = leavesValueAlone(config) && !usesConverter(config, 'String') && !usesConverter(config, 'ByteArray')
  const hasFields = ({ value, fields }: StepView): boolean =>
    /^(Struct)?\{[\w.-]+=/.test(value ?? '') || (isParsed && Boolean(config['value.converter']) && fields.length > 0)
  return (
    cannotSendFields(config) && verdicts.some(({ outcome, steps }) => outcome === 'passed' && hasFields(steps.at(-1)!))
  )
}
