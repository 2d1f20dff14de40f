import { fieldsOf, type BoundCard, type Values } from '@/lib/domain/catalog/card'
import { fixed } from '@/lib/domain/catalog/cards/common'
import { CONVERTER_KEY } from '@/lib/domain/catalog/cards/format'
import { jdbcSink } from '@/lib/domain/catalog/cards/jdbc-sink'
import { mongoSink } from '@/lib/domain/catalog/cards/mongodb'
import { checkTables } from '@/lib/domain/catalog/checks/jdbc-tables'
import { fits, initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import { simpleName } from '@/lib/domain/plugins/plugin'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

/** What a source writes, as far as Patchbay can tell. */
export interface SourceOutput {
  name: string
  topics: string[]
  /** False if it may write further topics later, as when it takes tables by a pattern. */
  complete: boolean
  config: Config
}

export interface FormatAdvice {
  /** True if the sink would fail on the source's records, or damage them. */
  unreadable: boolean
  text: string
}

const ENCODINGS = {
  'json-schemas': 'JSON with schemas',
  json: 'JSON without schemas',
  registry: 'a binary format whose schemas are in a registry',
  text: 'plain text',
  bytes: 'bytes as it gets them',
  unknown: "in the format of the worker's converters, or of its own",
}

function encodingOf(config: Config): keyof typeof ENCODINGS {
  const converter = simpleName(config['value.converter']?.trim() ?? '').replace(/Converter$/, '')
  if (converter === 'Json')
    return /^false$/i.test(config['value.converter.schemas.enable']?.trim() ?? '') ? 'json' : 'json-schemas'
  if (/Avro|Protobuf|JsonSchema/.test(converter)) return 'registry'
  return converter === 'String' ? 'text' : converter === 'ByteArray' ? 'bytes' : 'unknown'
}

/** A hidden value is left out, since it cannot be copied. */
const convertersOf = (config: Config): Config =>
  Object.fromEntries(
    Object.entries(config).filter(([key, value]) => new RegExp(CONVERTER_KEY).test(key) && value !== HIDDEN),
  )

/** Whether a source writes Debezium's events, with a row's state before and after. */
const writesChanges = (source: Config): boolean =>
  /^io\.debezium\.connector\.(?!mongodb)/.test(connectorClass(source)) &&
  !Object.values(source).some((value) => /ExtractNewRecordState|EventRouter/.test(value))

const hasField = (bound: BoundCard, id: string): boolean => fieldsOf(bound).some((field) => field.id === id)

/** The values and the further keys with which a sink decodes what the source encodes. */
function matchFormat(bound: BoundCard, source: Config): { values: Values; keys: Config } {
  const [encoding, converters] = [encodingOf(source), convertersOf(source)]
  const formats = bound.binding.clues?.format
  if (formats) {
    const format = formats.find((matcher) => fits(matcher, source))!.value
    if (format === 'other' && encoding !== 'json-schemas' && encoding !== 'registry') return { values: {}, keys: {} }
    return { values: { format }, keys: converters }
  }
  // Camel's sinks pass a record's bytes on, whatever they hold.
  const decodes =
    bound.card.origin === 'generated' && bound.card.family !== 'Camel' && !/Camel/.test(bound.binding.class)
  if (!decodes || encoding === 'bytes') return { values: {}, keys: {} }
  const entries = Object.entries(converters)
  return {
    values: Object.fromEntries(entries.filter(([key]) => hasField(bound, key))),
    keys: Object.fromEntries(entries.filter(([key]) => !hasField(bound, key))),
  }
}

/** The cards that take a record's bytes, and then read fields from them as JSON. */
export const READS_FIELDS = /^(salesforce-\w+|google-(sheets|bigquery)|postgresql)-sink$/

function adviceOn(cardId: string, sink: Config, source: SourceOutput): FormatAdvice | undefined {
  const [writes, reads] = [encodingOf(source.config), encodingOf(sink)]
  const fact = `${source.name} writes ${ENCODINGS[writes]}`
  const cure = "Change the source's format, or choose another sink."
  const decodes = reads !== 'text' && reads !== 'bytes'
  if (writes === 'unknown' || (writes === 'bytes' && decodes))
    return { unreadable: false, text: `${fact}, so check that this sink's format fits.` }
  if (READS_FIELDS.test(cardId) && (writes === 'registry' || writes === 'json-schemas'))
    return { unreadable: true, text: `${fact}, and this sink needs ${ENCODINGS.json}. ${cure}` }
  if (READS_FIELDS.test(cardId) && writesChanges(source.config)) {
    const text = `${source.name} writes each row inside a change event, and this sink reads only the outermost fields. Add Debezium's ExtractNewRecordState to the source's transforms.`
    return { unreadable: false, text }
  }
  // Its form gives it the converter that decodes them.
  if (cardId === mongoSink.id && !decodes && (writes === 'registry' || writes === 'json-schemas')) return undefined
  if (writes === reads || writes === 'bytes' || (writes === 'text' && reads === 'json')) return undefined
  if (reads === 'unknown') return { unreadable: false, text: `${fact}, so check that this sink's converters fit.` }
  if (decodes) return { unreadable: true, text: `${fact}, and this sink needs ${ENCODINGS[reads]}. ${cure}` }
  if (writes === 'registry' && reads === 'text')
    return { unreadable: true, text: `${fact}, and this sink needs text. ${cure}` }
  if (writes === 'registry') return { unreadable: false, text: `${fact}. This sink passes it on without decoding it.` }
  if (writes === 'json-schemas')
    return { unreadable: false, text: `${fact}. This sink gets each record wrapped as {"schema": …, "payload": …}.` }
}

/** The shortest table names that keep the topics apart. */
function tableNaming(bound: BoundCard, values: Values): Values {
  if (bound.card.id !== jdbcSink.id) return {}
  const apart = (naming: string): boolean => checkTables(toConfig(bound, { ...values, naming })).length === 0
  return { naming: ['table', 'schema-table'].find(apart) ?? 'topic' }
}

/** MongoDB's sink would store a change as a document of its own, unless it is told whose changes it reads. */
function kindOfRecords(bound: BoundCard, source: Config): Values {
  if (bound.card.id !== mongoSink.id) return {}
  const className = connectorClass(source)
  if (writesChanges(source)) return { records: 'debezium' }
  const changes = className.startsWith('com.mongodb.') && source['publish.full.document.only']?.trim() !== 'true'
  return changes ? { records: 'mongodb' } : {}
}

/** A sink's card that starts with the source's topics and format, and what its user should know of the pair. */
export function sinkForSource(bound: BoundCard, source: SourceOutput): { bound: BoundCard; advice?: FormatAdvice } {
  const { values: format, keys } = matchFormat(bound, source.config)
  const read = { ...format, ...kindOfRecords(bound, source.config), topics: source.topics.join(',') }
  const starts: Values = { ...read, ...tableNaming(bound, { ...initialValues(bound), ...read }) }
  const fields = bound.card.fields.map((field) => (starts[field.id] ? { ...field, initial: starts[field.id] } : field))
  const rules = [...bound.binding.rules, ...fixed(keys, format.format ? { format: [format.format] } : undefined)]
  const filled = { card: { ...bound.card, fields }, binding: { ...bound.binding, rules } }
  return { bound: filled, advice: adviceOn(bound.card.id, toConfig(filled, initialValues(filled)), source) }
}
