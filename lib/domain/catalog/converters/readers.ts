import { avroFormats, type SchemaRegistry } from '@/lib/domain/catalog/avro'
import { BYTES_CONVERTER, JSON_CONVERTER, STRING_CONVERTER } from '@/lib/domain/catalog/cards/common'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import { SCHEMA_FORMATS, type RecordPart, type SchemaFormat } from '@/lib/domain/payloads/payload'
import { simpleName, type Plugin } from '@/lib/domain/plugins/plugin'
import type { Encoding } from './contents'

/** A converter, named by the format that it is made for. */
export type Reader = 'json' | 'json-with-schema' | SchemaFormat | 'text' | 'bytes'

/** `other-binary` has schemas, and another wire format than Confluent's. Nothing is known of `other`. */
export type ConfiguredReader = Reader | 'unset' | 'other-binary' | 'other'

export interface Converter {
  class: string
  options: Config
}

/** The converters for a registry's formats that a cluster can run. */
export type RegistryConverters = Partial<Record<SchemaFormat, Converter>>

const json = (schemas: boolean): Converter => ({
  class: JSON_CONVERTER,
  options: { 'schemas.enable': String(schemas), 'replace.null.with.default': 'false' },
})

export const BUILT_IN = {
  json: json(false),
  'json-with-schema': json(true),
  text: { class: STRING_CONVERTER, options: {} },
  bytes: { class: BYTES_CONVERTER, options: {} },
} satisfies Partial<Record<Reader, Converter>>

export function registryConverters(
  registry: SchemaRegistry | undefined,
  plugins: readonly Plugin[],
): RegistryConverters {
  if (!registry) return {}
  const options = { 'schema.registry.url': registry.url }
  const known: (readonly [SchemaFormat, Converter])[] = [
    ...avroFormats(registry).map((each) => ['avro', { class: each.converter, options: each.options }] as const),
    ['protobuf', { class: 'io.confluent.connect.protobuf.ProtobufConverter', options }],
    ['json-schema', { class: 'io.confluent.connect.json.JsonSchemaConverter', options }],
  ]
  // Of two for one format, the first wins.
  return Object.fromEntries(known.filter(([, each]) => plugins.some((plugin) => plugin.class === each.class)).reverse())
}

const BY_NAME = new Map<string, Reader>([
  ['String', 'text'],
  ['ByteArray', 'bytes'],
  ['Avro', 'avro'],
  ['Protobuf', 'protobuf'],
  ['JsonSchema', 'json-schema'],
])

export const isSchemaFormat = (name: string): name is SchemaFormat => SCHEMA_FORMATS.some((each) => each === name)

export function readerOf(config: Config, part: RecordPart): ConfiguredReader {
  const option = (name: string): string => config[`${part}.converter${name}`]?.trim() ?? ''
  const className = option('')
  if (!className) return 'unset'
  // Connect also takes a converter's simple name, with or without `Converter`.
  const name = simpleName(className).replace(/Converter$/, '')
  if (name === 'Json') {
    // A reference may stand for either, and a schema in the config takes the place of the records' own.
    if (option('.schema.content') || !/^(true|false|)$/i.test(option('.schemas.enable'))) return 'other'
    return /^false$/i.test(option('.schemas.enable')) ? 'json' : 'json-with-schema'
  }
  const confluentWire = !className.startsWith('io.apicurio.') || option('.apicurio.registry.as-confluent') === 'true'
  const reader = BY_NAME.get(name)
  if (reader === 'text' && !/^(utf-?8)?$/i.test(option('.converter.encoding'))) return 'other'
  if (reader && confluentWire) return reader
  return /Avro|Protobuf/.test(name) ? 'other-binary' : 'other'
}

/** Whether the converter is sure to fail the task on such a record. */
export function fails(reader: ConfiguredReader, encoding: Encoding): boolean {
  if (reader === encoding || encoding === 'any-bytes') return false
  if (reader === 'json') return !['json-with-schema', 'json-value', 'any-text'].includes(encoding)
  if (reader === 'other-binary') return ['json', 'json-with-schema', 'any-text'].includes(encoding)
  if (isSchemaFormat(reader)) return encoding !== 'registry'
  return reader === 'json-with-schema'
}

/** What a source's converter writes, if its config tells. */
export function writtenBy(source: Config, part: RecordPart): Encoding | undefined {
  const writer = readerOf(source, part)
  if (writer === 'unset' || writer === 'other' || writer === 'other-binary') return undefined
  // MongoDB's source makes JSON text itself.
  if (writer === 'text') return connectorClass(source).startsWith('com.mongodb.') ? 'json' : 'any-text'
  return writer === 'bytes' ? 'any-bytes' : writer
}
