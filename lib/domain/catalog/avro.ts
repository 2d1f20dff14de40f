import { mapConfig, type Config } from '@/lib/domain/connector/config'
import type { Plugin } from '@/lib/domain/plugins/plugin'
import type { BoundCard, Choice } from './card'
import { fixed } from './cards/common'
import { bothConverters, CONVERTER_KEY } from './cards/format'

export interface SchemaRegistry {
  /** Confluent's API. */
  url: string
  /** Apicurio's own API. */
  apicurioUrl?: string
}

/** The values of the Format field that stand for Avro. Both write Confluent's wire format. */
export const AVRO_FORMATS = ['avro', 'avro-confluent']

const APICURIO = 'io.apicurio.registry.utils.converter.AvroConverter'
const CONFLUENT = 'io.confluent.connect.avro.AvroConverter'
const COMPATIBLE_API = /\/apis\/ccompat\/v\d+$/
const HELP = 'Compact, with its schemas in the schema registry.'
const NULLS = "Apicurio's converter writes a column's default in place of a NULL: if a column can have both, use JSON."

interface AvroFormat {
  choice: Choice
  converter: string
  options: Config
}

const apicurioApi = ({ url, apicurioUrl }: SchemaRegistry): string | undefined =>
  apicurioUrl ?? (COMPATIBLE_API.test(url) ? url.replace(COMPATIBLE_API, '/apis/registry/v2') : undefined)

export function avroFormats(registry: SchemaRegistry): AvroFormat[] {
  const [url, ownApi] = [registry.url, apicurioApi(registry)]
  const confluent = {
    choice: { value: 'avro-confluent', label: "Avro, by Confluent's converter (not tested)", help: HELP },
    converter: CONFLUENT,
    options: { 'schema.registry.url': url, 'ignore.default.for.nullables': 'true' },
  }
  if (!ownApi) return [confluent]
  const options = {
    'apicurio.registry.url': ownApi,
    'apicurio.registry.auto-register': 'true',
    'apicurio.registry.as-confluent': 'true',
    'apicurio.registry.use-id': 'contentId',
    'apicurio.registry.headers.enabled': 'false',
  }
  return [
    { choice: { value: 'avro', label: 'Avro', help: `${HELP} ${NULLS}` }, converter: APICURIO, options },
    confluent,
  ]
}

/** Adds to a card's Format field each Avro converter that the cluster has installed and its registry can serve. */
export function withAvro(
  bound: BoundCard,
  registry: SchemaRegistry | undefined,
  plugins: readonly Plugin[],
): BoundCard {
  const { card, binding } = bound
  const clues = binding.clues?.format
  if (!registry || !clues) return bound
  const formats = avroFormats(registry).filter(({ converter }) => plugins.some((plugin) => plugin.class === converter))
  const fields = card.fields.map((field) =>
    field.id === 'format'
      ? { ...field, choices: field.choices?.toSpliced(-1, 0, ...formats.map(({ choice }) => choice)) }
      : field,
  )
  const rules = formats.flatMap(({ choice, converter, options }) =>
    fixed(bothConverters(converter, options), { format: [choice.value] }),
  )
  const added = formats.map(({ choice, converter }) => ({ value: choice.value, config: bothConverters(converter, {}) }))
  const withRules = {
    ...binding,
    rules: [...binding.rules, ...rules],
    clues: { ...binding.clues, format: [...added, ...clues] },
  }
  const bindings = card.bindings.map((each) => (each.id === binding.id ? withRules : each))
  return { card: { ...card, fields, bindings }, binding: withRules }
}

/** A config for another cluster, whose converters call that cluster's registry where they called this one's. */
export function withRegistry(config: Config, from: SchemaRegistry | undefined, to: SchemaRegistry | undefined): Config {
  if (!from || !to) return config
  const moved = new Map([
    [apicurioApi(from), apicurioApi(to)],
    [from.url, to.url],
  ])
  return mapConfig(config, (value, key) => (new RegExp(CONVERTER_KEY).test(key) && moved.get(value)) || value)
}
