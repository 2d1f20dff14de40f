import type { FieldError } from '@/lib/base/problem'
import { some } from '@/lib/base/text'
import type { Config } from '@/lib/domain/connector/config'
import type { RecordPart } from '@/lib/domain/payloads/payload'
import { chooseReader, converterFix, encodingsIn, hasSchemas, isBinary, type TopicFormats } from './choose'
import { inWords, type Encoding, type TopicContents } from './contents'
import { keysRows, needOf, type Need } from './needs'
import { fails, isSchemaFormat, readerOf, type ConfiguredReader } from './readers'

const SHOWN = 3

const topicsKey = (config: Config): string => (config['topics.regex']?.trim() ? 'topics.regex' : 'topics')

const hasFields = (each: string): boolean => each === 'json' || hasSchemas(each)

/** What a sink needs in words, and the encodings that some converter can make it from. */
const NEEDED: Partial<Record<Need, { words: string; isMet: (encoding: Encoding) => boolean }>> = {
  schemas: { words: 'schemas, as JSON with schemas and Avro have them', isMet: hasSchemas },
  fields: { words: 'fields', isMet: (each) => hasFields(each) || each === 'any-text' },
  documents: {
    words: 'JSON objects, or records with fields',
    isMet: (each) => each !== 'text' && each !== 'json-value',
  },
  'json-text': { words: 'JSON without schemas', isMet: (each) => ['json', 'json-value', 'any-text'].includes(each) },
}

/** Says which topics hold the encodings that are at fault, or nothing if none does. */
function found(
  topics: TopicContents[],
  part: RecordPart,
  atFault: (encoding: Encoding) => boolean,
): string | undefined {
  const guilty = topics.filter((topic) => topic[part].some(atFault))
  if (guilty.length === 0) return undefined
  const names = some(
    guilty.map(({ topic }) => topic),
    SHOWN,
  )
  const sources = [...new Set(guilty.flatMap((topic) => topic.sources))]
  const basis = sources.length > 0 ? `, going by ${some(sources, SHOWN)}` : ''
  const share = guilty.every((topic) => topic[part].every(atFault)) ? 'The' : 'Some'
  return `${share} ${part}s of ${names} hold ${inWords(encodingsIn(guilty, part).filter(atFault))}${basis}.`
}

/** What goes wrong with an encoding, though some converter could read it. The first that applies is told. */
function faultsOf(config: Config, part: RecordPart): [(encoding: Encoding) => boolean, string][] {
  const [reader, { need, by }] = [readerOf(config, part), needOf(config, part)]
  const is = (...readers: ConfiguredReader[]): boolean => readers.includes(reader)
  const ignored = part === 'key' && need === 'text'
  const raw = is('text', 'bytes')
  return [
    [(each) => fails(reader, each), `${part}.converter cannot read that, so the first such record fails.`],
    [
      (each) => hasFields(each) && ((need === 'fields' && raw) || (need === 'schemas' && (raw || is('json')))),
      `${by} needs their ${need}, which ${part}.converter does not give it.`,
    ],
    [(each) => !ignored && is('text') && isBinary(each), 'Read as text, they arrive corrupted, with no error.'],
    [
      (each) => !ignored && is('bytes') && isBinary(each) && each !== 'bytes',
      "This sink passes them on undecoded, with the schema's id in front, so the far end needs the schema registry to read them.",
    ],
    [
      (each) => each === 'json-with-schema' && (is('json') || (need === 'documents' && raw)),
      'This sink gets each one wrapped as {"schema": …, "payload": …}.',
    ],
  ]
}

function warnPart(config: Config, part: RecordPart, formats: TopicFormats): FieldError[] {
  const { need, by } = needOf(config, part)
  const needed = NEEDED[need]
  const unmet = needed && found(formats.topics, part, (each) => each !== 'any-bytes' && !needed.isMet(each))
  if (unmet) {
    const message = `${unmet} ${by} needs ${needed.words}. Change what writes the topic, or choose another sink.`
    return [{ key: topicsKey(config), message }]
  }
  const [fix, wanted] = [converterFix(config, part, formats), chooseReader(config, part, formats)]
  const lacking =
    wanted && isSchemaFormat(wanted) && !formats.converters[wanted] && wanted !== readerOf(config, part)
      ? ` Patchbay knows of no converter for ${inWords([wanted])} on this cluster.`
      : ''
  for (const [atFault, effect] of faultsOf(config, part)) {
    const fact = found(formats.topics, part, atFault)
    if (fact) return [{ key: `${part}.converter`, message: `${fact} ${effect}${lacking}`, ...(fix && { fix }) }]
  }
  const unread = lacking && readerOf(config, part) === 'unset' && found(formats.topics, part, isBinary)
  return unread ? [{ key: `${part}.converter`, message: unread + lacking }] : []
}

function warnMixed(config: Config, part: RecordPart, { topics }: TopicFormats): FieldError[] {
  if (part === 'key' && needOf(config, part).need === 'text' && readerOf(config, part) === 'text') return []
  const known = (encodings: Encoding[]): Encoding[] => encodings.filter((each) => !each.startsWith('any-'))
  const all = known(encodingsIn(topics, part))
  if (all.length < 2) return []
  const mixed = topics.find((topic) => known(topic[part]).length > 1)
  const fact = mixed
    ? `${mixed.topic} is mixed: its ${part}s hold ${inWords(mixed[part])}.`
    : `These topics are mixed: their ${part}s hold ${inWords(all)}.`
  const message = `${fact} A sink has one converter for them all, and a new one starts at the oldest record.`
  return [{ key: topicsKey(config), message }]
}

function warnKeyless(config: Config, { topics }: TopicFormats): FieldError[] {
  const keyless = topics.find(({ basis, key }) => basis === 'records' && key.length === 0)
  if (!keyless || !keysRows(config) || needOf(config, 'key').need !== 'schemas') return []
  const message = `The records of ${keyless.topic} have no keys, and this sink finds each row by its key. Let it insert a new row for each record.`
  return [{ key: topicsKey(config), message }]
}

/** What a sink's converters would make of its topics. No message quotes a record or a config's value. */
export const warnConverters = (config: Config, formats: TopicFormats): FieldError[] => [
  ...(['value', 'key'] as const).flatMap((part) => [
    ...warnMixed(config, part, formats),
    ...warnPart(config, part, formats),
  ]),
  ...warnKeyless(config, formats),
]
