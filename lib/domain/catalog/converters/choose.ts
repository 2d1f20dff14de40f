import type { Fix } from '@/lib/base/problem'
import type { Config } from '@/lib/domain/connector/config'
import type { RecordPart } from '@/lib/domain/payloads/payload'
import { distinct, inWords, type Encoding, type TopicContents } from './contents'
import { needOf, type Need } from './needs'
import { BUILT_IN, fails, isSchemaFormat, readerOf, type Reader, type RegistryConverters } from './readers'

/** What is known of a sink's topics, and what its cluster can read them with. */
export interface TopicFormats {
  topics: TopicContents[]
  converters: RegistryConverters
}

export const encodingsIn = (topics: TopicContents[], part: RecordPart): Encoding[] =>
  distinct(topics.flatMap((topic) => topic[part]))

export const isBinary = (encoding: Encoding): boolean =>
  isSchemaFormat(encoding) || encoding === 'registry' || encoding === 'bytes'

export const hasSchemas = (format: string): boolean =>
  isSchemaFormat(format) || ['json-with-schema', 'registry', 'other-binary'].includes(format)

/** The converter that is made for all of these, or else the one that at least reads them all. */
function readerFor(encodings: Encoding[], need: Need): Reader | undefined {
  const [first] = encodings
  if (encodings.length === 1 && first !== 'registry' && hasSchemas(first!)) return first as Reader
  if (need === 'schemas' || encodings.some((each) => isSchemaFormat(each) || each === 'registry')) return undefined
  const isJson = encodings.every((each) => each.startsWith('json'))
  if (need === 'fields')
    return encodings.some((each) => fails('json', each)) || first === 'any-bytes' ? undefined : 'json'
  if (encodings.includes('bytes')) return 'bytes'
  // MongoDB's sink keeps long numbers and its own types only when it parses the text itself.
  if (need === 'documents') return 'text'
  return isJson ? 'json' : encodings.includes('any-bytes') ? 'bytes' : 'text'
}

/** The converter that a sink should have for its keys or values. Undefined if there is no better one to name. */
export function chooseReader(config: Config, part: RecordPart, formats: TopicFormats): Reader | undefined {
  const [encodings, current, { need }] = [
    encodingsIn(formats.topics, part),
    readerOf(config, part),
    needOf(config, part),
  ]
  if (encodings.length === 0) {
    if (part === 'value' || encodingsIn(formats.topics, 'value').length === 0) return undefined
    // There are no keys. A card's Format field sets both converters, so they stay alike.
    const paired = current === readerOf(config, 'value') && (current === 'json' || hasSchemas(current))
    return paired ? chooseReader(config, 'value', formats) : current === 'unset' ? 'text' : undefined
  }
  if (need === 'json-text') return undefined
  if (need === 'text' || need === 'bytes')
    return current === 'unset' || encodings.some((each) => fails(current, each)) ? need : undefined
  // What a source only passes on may well be what the sink's converter expects.
  if (current !== 'unset' && encodings.every((each) => each.startsWith('any-') && !fails(current, each)))
    return undefined
  return readerFor(encodings, need)
}

/** The change that gives a sink the right converter for its keys or values. Undefined if it has it, or none is known. */
export function converterFix(config: Config, part: RecordPart, formats: TopicFormats): Fix | undefined {
  const reader = chooseReader(config, part, formats)
  if (!reader || reader === readerOf(config, part)) return undefined
  const converter = isSchemaFormat(reader) ? formats.converters[reader] : BUILT_IN[reader]
  if (!converter) return undefined
  const prefix = `${part}.converter.`
  const sameClass = config[`${part}.converter`]?.trim() === converter.class
  const stale = sameClass ? [] : Object.keys(config).filter((key) => key.startsWith(prefix))
  return {
    label: `Read ${part}s as ${reader === 'bytes' ? 'bytes' : inWords([reader])}`,
    value: converter.class,
    also: Object.fromEntries([
      ...stale.map((key) => [key, null]),
      ...Object.entries(converter.options).map(([option, value]) => [prefix + option, value]),
    ]),
  }
}
