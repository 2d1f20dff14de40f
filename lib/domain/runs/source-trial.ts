import { JSON_CONVERTER } from '@/lib/domain/catalog/cards/common'
import { isFilter } from '@/lib/domain/catalog/chain'
import type { Config } from '@/lib/domain/connector/config'
import { aliasesOf, asRun, ChainBuilder, RUN_HEADER, withoutKeys, type RunNames } from './run-config'
import { fieldNames, REFERENCE_NOTE, stepsBeforeReference, unseen, type StepView, type Verdict } from './step-view'

/**
 * A source's trial runs the real class, and routes every record to a scratch topic. After each of the user's steps, the
 * record's topic, key and value are copied into headers. A record that a Filter would drop is marked instead, and passes
 * the later steps untouched.
 */

export interface SourceChain {
  /** How many of the user's transforms run. */
  depth: number
  /** Whether values are copied into headers. That can make a record too large, and fails on some of Camel's objects. */
  showsValues: boolean
}

const partHeader = (part: 'topic' | 'key' | 'value', depth: number): string => `${RUN_HEADER}${part}.${depth}`
/** Its value is the depth of the Filter, or 0 for a notification. */
const SKIP = `${RUN_HEADER}skip`
const KEEP_NULLS = { 'replace.null.with.default': 'false' }

/** Debezium's reports on its snapshot pass through the chain like rows. */
export const notificationTopic = ({ connector }: RunNames): string => `${connector}.notifications`

/** Any other converter, and so the worker's unknown default, might register schemas for the scratch topic. */
const isKafkasConverter = (type = ''): boolean =>
  /^(org\.apache\.kafka\.connect\.\w+\.)?(Json|String|ByteArray|Boolean|Short|Integer|Long|Float|Double)Converter$/.test(
    type.trim(),
  )

/** The converters that a trial does not run. */
export const replacedConverters = (config: Config): string[] =>
  ['key.converter', 'value.converter'].filter((key) => !isKafkasConverter(config[key]))

function withSafeConverters(config: Config): Config {
  const replaced = replacedConverters(config)
  const kept = Object.entries(config).filter(
    ([key]) => ![...replaced, 'header.converter'].some((each) => key.startsWith(each)),
  )
  return Object.fromEntries([
    ...kept,
    ...replaced.flatMap((key) => [
      [key, JSON_CONVERTER],
      [`${key}.schemas.enable`, 'false'],
    ]),
    ['header.converter', 'org.apache.kafka.connect.storage.SimpleHeaderConverter'],
  ])
}

function copyToHeaders(chain: ChainBuilder, side: 'Key' | 'Value', headers: Config): void {
  chain.add(`HoistField$${side}`, { field: 'v' })
  if (headers.t) chain.add(`InsertField$${side}`, { 'topic.field': 't', ...KEEP_NULLS })
  const fields = { fields: Object.keys(headers).join(), headers: Object.values(headers).join() }
  chain.add(`HeaderFrom$${side}`, { ...fields, operation: 'copy', ...KEEP_NULLS })
  chain.add(`ExtractField$${side}`, { field: 'v', ...KEEP_NULLS })
}

/** A step has one predicate, so a header combines the user's with "not skipped". */
function conditionOf(chain: ChainBuilder, config: Config, alias: string, depth: number): Config {
  const predicate = config[`transforms.${alias}.predicate`]?.trim()
  if (!predicate) return { ...chain.having(SKIP), negate: 'true' }
  const header = `${RUN_HEADER}applies.${depth}`
  const negate = config[`transforms.${alias}.negate`] ?? 'false'
  chain.add('InsertHeader', { header, 'value.literal': '1', predicate, negate })
  chain.add('DropHeaders', { headers: header, ...chain.having(SKIP) })
  return { ...chain.having(header), negate: 'false' }
}

export function sourceTrialConfig(config: Config, names: RunNames, { depth: limit, showsValues }: SourceChain): Config {
  const base = withSafeConverters(
    withoutKeys(asRun(config, names), /^(topic\.creation\.|errors\.(tolerance|retry\.|log\.))/),
  )
  const chain = new ChainBuilder(base)
  const isNotification = chain.predicate('__notification', 'TopicNameMatches', { pattern: notificationTopic(names) })
  chain.add('InsertHeader', { header: SKIP, 'value.literal': '0', ...isNotification })
  for (const [depth, alias] of [undefined, ...aliasesOf(config).slice(0, limit)].entries()) {
    const condition = alias && conditionOf(chain, config, alias, depth)
    if (condition && isFilter(config, alias))
      chain.add('InsertHeader', { header: SKIP, 'value.literal': `${depth}`, ...condition })
    else if (condition) chain.keep(alias, condition)
    copyToHeaders(chain, 'Key', { v: partHeader('key', depth), t: partHeader('topic', depth) })
    if (showsValues) copyToHeaders(chain, 'Value', { v: partHeader('value', depth) })
  }
  chain.add('RegexRouter', { regex: '.*', replacement: names.output })
  return chain.build()
}

/** A record of the scratch topic. `value` is decoded, and `base64` is how a header shows the same bytes. */
export interface SourceRecord {
  headers: Map<string, string | null>
  value: string | null
  base64: string | undefined
}

export const firstTopicOf = ({ headers }: SourceRecord): string | null => headers.get(partHeader('topic', 0)) ?? null

/** The JSON of one of Debezium's notifications, or undefined for any other record. */
export const notificationOf = ({ headers }: SourceRecord): string | undefined =>
  headers.get(SKIP) === '0' ? (headers.get(partHeader('value', 0)) ?? '') : undefined

export function sourceVerdict(
  config: Config,
  { depth: limit, showsValues }: SourceChain,
  record: SourceRecord,
): Verdict {
  const steps = ['source', ...aliasesOf(config).map((alias) => `transforms.${alias}`)]
  const dropped = Number(record.headers.get(SKIP) ?? 0)
  const views = steps.slice(0, dropped || limit + 1).map((step, depth): StepView => {
    if (depth > stepsBeforeReference(config)) return unseen(step, REFERENCE_NOTE)
    const [topic, key, copied] = (['topic', 'key', 'value'] as const).map(
      (part) => record.headers.get(partHeader(part, depth)) ?? null,
    )
    const value = copied === record.base64 ? record.value : copied!
    const note = showsValues ? null : 'The value could not be copied at each step.'
    return {
      step,
      topic: topic!,
      key: key!,
      value,
      headers: [],
      fields: fieldNames(copied!, 'json'),
      keyFields: fieldNames(key!, 'json'),
      note,
    }
  })
  return { outcome: dropped ? 'dropped' : 'passed', at: dropped ? steps[dropped]! : null, trace: null, steps: views }
}

/** The last step before `limit` whose class is among a trace's frames, or -1. A frame names `ExtractField`, without `$Value`. */
export function lastStepIn(trace: string, config: Config, limit: number): number {
  return aliasesOf(config)
    .slice(0, limit)
    .findLastIndex((alias) => {
      const type = config[`transforms.${alias}.type`]?.trim().replace(/\$.*/, '') ?? ''
      return trace.includes(`${type}.apply(`) || new RegExp(`${type.replace(/\W/g, '.')}\\$\\w+\\.apply\\(`).test(trace)
    })
}
