import { splitList, type Config } from '@/lib/domain/connector/config'
import { TOPIC_NAME } from '@/lib/domain/connector/names'
import { failureHint, isOutage } from '@/lib/domain/failures/hints'
import { failureKind, headings, rootCause } from '@/lib/domain/failures/trace'
import { simpleName } from '@/lib/domain/plugins/plugin'

/** Connect's error headers on a dead letter. Whoever may write to the topic can forge them, so each is checked. */

export const ERROR_HEADER = '__connect.errors.'
export const UNKNOWN_STAGE = 'UNKNOWN'
/** Patchbay's own stage, for a record that it kept when the sink's offset was moved past it. */
export const SKIPPED_STAGE = 'OFFSET_MOVED'

const STAGE_HINTS = new Map([
  ['KEY_CONVERTER', "The converter cannot read the record's key. Correct its producer, or change key.converter."],
  ['VALUE_CONVERTER', "The converter cannot read the record's value. Correct its producer, or change value.converter."],
  ['HEADER_CONVERTER', 'The converter cannot read a header. Correct its producer, or change header.converter.'],
  [
    'TRANSFORMATION',
    'The record does not have the shape that this transform expects. Correct its settings, or give it a predicate that leaves such records out.',
  ],
  ['TASK_PUT', 'The other system refused the record, or could not be reached.'],
  ['KAFKA_CONSUME', 'Kafka Connect could not read the record from its topic.'],
  [SKIPPED_STAGE, "Someone moved the sink's offset past the record, so the sink never tried it."],
  [UNKNOWN_STAGE, 'The record has no error headers, so its cause is not known. Turn on "Add the cause as headers".'],
])

const MAX_HEADING = 2000

/** A record's place in a topic. */
export interface Position {
  topic: string
  partition: number
  offset: number
}

export const describePosition = ({ topic, partition, offset }: Position): string =>
  `${topic}, partition ${partition}, offset ${offset}`

/** What anyone may know of a failure. */
export interface FailureKind {
  stage: string
  /** The converter, transform or task that failed. */
  className: string | null
  kind: string
  hint: string
  /** The other system was down or turned the connector away, so the record is not at fault. */
  outage: boolean
}

export interface ErrorHeaders extends FailureKind {
  connector: string | null
  task: number | null
  origin: Position | null
  /** The exception with its stack, which may quote the record and the connector's secrets. */
  trace: string | null
}

/** `header` gives the last value of a name, since Connect appends its own to those that the record came with. */
export function readErrorHeaders(header: (name: string) => string | undefined): ErrorHeaders {
  const text = (name: string): string | null => header(ERROR_HEADER + name) ?? null
  const matching = (name: string, pattern: RegExp): string | null => pattern.exec(text(name) ?? '')?.[0] ?? null
  const whole = (name: string): number | null => (matching(name, /^\d{1,15}$/) === null ? null : Number(text(name)))

  const [topic, partition, offset] = [matching('topic', TOPIC_NAME), whole('partition'), whole('offset')]
  const stage = [...STAGE_HINTS.keys()].find((known) => known === text('stage')) ?? UNKNOWN_STAGE
  const heading = [text('exception.class.name'), text('exception.message')].filter(Boolean).join(': ')
  const trace = text('exception.stacktrace') || heading || null
  // The hints for a failed task speak of the other system, which only a delivery reaches.
  const common = stage === 'TASK_PUT' && trace ? failureHint(trace) : undefined
  return {
    connector: text('connector.name'),
    task: whole('task.id'),
    origin: topic !== null && partition !== null && offset !== null ? { topic, partition, offset } : null,
    stage,
    className: matching('class.name', /^[\w.$]{1,300}$/),
    kind: failureKind(trace ?? '').slice(0, 100),
    hint: common ?? STAGE_HINTS.get(stage)!,
    outage: stage === 'TASK_PUT' && isOutage(trace ?? ''),
    trace,
  }
}

/** The innermost exception's message without its values, offsets and positions. Equal texts are one cause. */
export function causeText(trace: string): string {
  const root = headings(trace).at(-1)!.slice(0, MAX_HEADING)
  // Jackson words its complaint after the character at which it gave up.
  if (/^[\w.]*\.Json(Parse|EOF)Exception\b/.test(root)) return 'not JSON'
  // A constraint's name is quoted like a value, and each needs a cure of its own.
  const constraint = /violates [\w -]{1,20} constraint "[^"]+"/.exec(root)
  if (constraint) return constraint[0]
  return root
    .replace(/[{[].*/, '')
    .replace(/(?<!\w)(["'`]).*/, (quoted, quote: string) => quoted.slice(quoted.lastIndexOf(quote) + 1 || 1))
    .replace(/\(.*\)/, '')
    .replace(/\b(?:https?|jdbc):\S+/g, '')
    .replace(/(status ?code|HTTP)\W{0,3}\d{3}\b|[\w.+-]*[\d@][\w.@+-]*|(?<==)\S+/gi, (found, status) =>
      status ? found : '',
    )
    .replace(/\s+/g, ' ')
}

/** The outermost exception's message and, if there is another, the innermost. Scrub the trace first. */
export function failureMessage(trace: string): string {
  const [outer, inner] = [rootCause(headings(trace)[0]!), rootCause(trace)]
  return outer === inner ? inner : `${outer.replace(/[:\s]+$/, '')}: ${inner}`
}

const CONVERTERS: Partial<Record<string, string>> = {
  KEY_CONVERTER: 'key.converter',
  VALUE_CONVERTER: 'value.converter',
  HEADER_CONVERTER: 'header.converter',
}

/** The headers name a transform's class and not its alias, so every step of that class is a candidate. */
export function failedAt({ stage, className }: Pick<FailureKind, 'stage' | 'className'>, config: Config): string[] {
  if (CONVERTERS[stage]) return [CONVERTERS[stage]]
  if (stage !== 'TRANSFORMATION' || !className) return []
  const names = [className, simpleName(className)]
  return [...new Set(splitList(config.transforms))]
    .filter((alias) => names.includes(config[`transforms.${alias}.type`]?.trim() ?? ''))
    .map((alias) => `transforms.${alias}`)
}
