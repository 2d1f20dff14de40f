import type { Config } from '@/lib/domain/connector/config'
import { failedAt, type ErrorHeaders } from '@/lib/domain/dead-letters/failure'
import { aliasesOf, asSinkRun, builtInType, ChainBuilder, RUN_HEADER, type RunNames } from './run-config'
import { fieldNames, REFERENCE_NOTE, stepsBeforeReference, unseen, type StepView, type Verdict } from './step-view'

/**
 * A sink's trial gives the real converters and transforms two copies of each sample for each step. A header makes a copy
 * fail right after its step, and so come out in the dead-letter topic, the only way out of a sink:
 *
 * - The `verdict` copy has the record's timestamp, and fails with a word of ours. So it tells how far the record got.
 * - The `view` copy has no timestamp, and fails in a TimestampRouter, whose message prints the whole record. That text
 *   is Java's `toString` and no API, so no verdict depends on it.
 *
 * The chain ends in a step that always fails and a bare Filter, so nothing reaches the plugin.
 */

export interface Copy {
  purpose: 'view' | 'verdict'
  /** How many of the user's transforms it passes. */
  depth: number
}

const REACHED = 'patchbayReached'

export const copyHeader = ({ purpose, depth }: Copy): string => `${RUN_HEADER}${purpose}.${depth}`

/** The last one passes no transform, so it always comes out, and shows that all before it have been dealt with. */
export function copiesOf(config: Config): Copy[] {
  const depths = [...Array(aliasesOf(config).length + 1).keys()].reverse()
  return (['view', 'verdict'] as const).flatMap((purpose) => depths.map((depth) => ({ purpose, depth })))
}

export function sinkTrialConfig(config: Config, names: RunNames, topics: string[]): Config {
  const chain = new ChainBuilder({ ...asSinkRun(config, names), 'errors.retry.timeout': '0' })
  const aliases = aliasesOf(config)
  chain.restoreTopics(topics)
  for (const [depth, alias] of [undefined, ...aliases].entries()) {
    if (alias) chain.keep(alias)
    chain.add('TimestampRouter', chain.having(copyHeader({ purpose: 'view', depth })))
    chain.fail(REACHED, depth < aliases.length ? chain.having(copyHeader({ purpose: 'verdict', depth })) : {})
  }
  chain.add('Filter')
  return chain.build()
}

const PRINTED =
  /^Timestamp missing on record: .*?ConnectRecord\{topic='([^']*)', kafkaPartition=\w+, key=(.*?), keySchema=(?:null|Schema\{[^}]*\}), value=(.*), valueSchema=(?:null|Schema\{[^}]*\}), timestamp=null, headers=(.*)$/s
const PRINTED_HEADER = /ConnectHeader\(key=(.*?), value=(.*?), schema=/gs
/** Java prints bytes by their address. */
const BYTES = /\[B@[0-9a-f]{1,8}/g

function readPrinted(step: string, message: string): StepView | undefined {
  const [, topic, ...parts] = PRINTED.exec(message) ?? []
  if (topic === undefined) return undefined
  const [key, value] = parts.map((text) => (text === 'null' ? null : text))
  const headers = [...parts[2]!.matchAll(PRINTED_HEADER)]
    .map(([, name, text]) => ({ name: name!, value: text! }))
    .filter(({ name }) => !name.startsWith(RUN_HEADER))
  const [fields, keyFields] = [fieldNames(value!, 'java'), fieldNames(key!, 'java')]
  const [shownKey, shownValue] = [key, value].map((text) => text?.replace(BYTES, '(bytes)') ?? null)
  return { step, topic, key: shownKey!, value: shownValue!, headers, fields, keyFields, note: null }
}

/** The keys with which InsertField adds what a copy does not share with its record. */
export const insertsOwn = (config: Config, alias: string, ...parts: string[]): boolean =>
  builtInType(config, alias) === 'InsertField' &&
  parts.some((part) => config[`transforms.${alias}.${part}.field`]?.trim())

/** A copy's dead letter, with the exception's own message. */
export type CopyFailure = ErrorHeaders & { message: string }
type Sample = Pick<StepView, 'key' | 'value'>

function viewsOf(config: Config, sample: Sample, failureOf: (copy: Copy) => CopyFailure | undefined): StepView[] {
  const aliases = aliasesOf(config)
  const steps = ['converters', ...aliases.map((alias) => `transforms.${alias}`)]
  const printed = steps.map((step, depth) => readPrinted(step, failureOf({ purpose: 'view', depth })?.message ?? ''))
  return printed.map((view, depth) => {
    const passed = aliases.slice(0, depth)
    if (depth > stepsBeforeReference(config)) return unseen(steps[depth]!, REFERENCE_NOTE)
    if (passed.some((alias) => builtInType(config, alias) === 'TimestampRouter'))
      return unseen(steps[depth]!, "The chain needs the record's timestamp, so only its verdict can be shown.")
    if (!view) return unseen(steps[depth]!, 'Kafka Connect did not print the record here.')
    // What no step has changed is shown as it was written. Kafka's own transforms never change bytes.
    const asWritten = (part: keyof Sample): string | null => {
      const same = view[part] !== null && view[part] === printed[0]?.[part]
      return same && (view[part] !== '(bytes)' || passed.every((alias) => builtInType(config, alias)))
        ? sample[part]
        : view[part]
    }
    const differs = passed.some((alias) => insertsOwn(config, alias, 'timestamp', 'offset', 'partition'))
    const note = differs ? "This view lacks the record's own timestamp, offset and partition." : null
    return { ...view, key: asWritten('key'), value: asWritten('value'), note }
  })
}

/** What became of one sample. A copy that a filter has dropped has no failure. */
export function sinkVerdict(
  config: Config,
  sample: Sample,
  failureOf: (copy: Copy) => CopyFailure | undefined,
): Verdict {
  const views = viewsOf(config, sample, failureOf)
  for (const [depth, { step }] of views.entries()) {
    const failure = failureOf({ purpose: 'verdict', depth })
    if (failure?.trace?.includes(REACHED)) continue
    const steps = views.slice(0, depth)
    if (!failure) return { outcome: 'dropped', at: step, trace: null, steps }
    // If a step has removed our header, the copy went on past this one.
    const blamed = failedAt(failure, config)
    const at = views.slice(depth).find((view) => blamed.includes(view.step))?.step ?? blamed[0] ?? step
    return { outcome: 'failed', at, trace: failure.trace, steps }
  }
  return { outcome: 'passed', at: null, trace: null, steps: views }
}
