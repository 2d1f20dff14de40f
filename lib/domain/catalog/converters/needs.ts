import { asCamel } from '@/lib/domain/catalog/camel/connector'
import { STRING_CONVERTER } from '@/lib/domain/catalog/cards/common'
import { recognise } from '@/lib/domain/catalog/catalog'
import { READS_FIELDS } from '@/lib/domain/catalog/editing/sink-for-source'
import { lacksDataFormat, LEAVES_THE_VALUE, systemsWith, transformsOf } from '@/lib/domain/catalog/hazards/converters'
import { NEEDS_FIELDS } from '@/lib/domain/catalog/warnings/transforms'
import { connectorClass, type Config } from '@/lib/domain/connector/config'
import type { RecordPart } from '@/lib/domain/payloads/payload'

/**
 * What a sink wants of its keys or values.
 * - `schemas`: typed fields. `fields`: fields, typed or not.
 * - `documents`: fields, or JSON text that it parses itself. `json-text`: only such text.
 * - `text` and `bytes`: the payload as it is. `any`: whatever its converter gives.
 */
export type Need = 'schemas' | 'fields' | 'documents' | 'json-text' | 'text' | 'bytes' | 'any'

export interface SinkNeed {
  need: Need
  /** Who needs it, to start a sentence with. */
  by: string
}

const TAKES_TEXT = systemsWith('sink', STRING_CONVERTER).add('log')
const KEY_NEEDS_FIELDS = /^(InsertField|ReplaceField|MaskField|ExtractField|Flatten|HeaderFrom)\$Key$/

/** Only the first transform that touches a key or value gets it from the converter. */
function ofTransforms(config: Config, part: RecordPart): SinkNeed | undefined {
  const touches = (name: string): boolean =>
    part === 'value' ? !LEAVES_THE_VALUE.test(name) : /\$Key$|^ValueToKey$/.test(name)
  const name = transformsOf(config).find(touches) ?? ''
  if (name === 'ExtractNewRecordState') return { need: 'schemas', by: `The transform ${name}` }
  if ((part === 'value' ? NEEDS_FIELDS : KEY_NEEDS_FIELDS).test(name))
    return { need: 'fields', by: `The transform ${name}` }
  // Any other one, such as HoistField, may make what the plugin needs out of anything.
  return name ? { need: 'any', by: 'This sink' } : undefined
}

/** Whether a JDBC sink takes its primary key from the records' keys. */
export const keysRows = (config: Config): boolean =>
  /JdbcSink(Connector)?$/.test(connectorClass(config)) &&
  (config['primary.key.mode'] ?? config['pk.mode'])?.trim().toLowerCase() === 'record_key'

function ofPlugin(config: Config, part: RecordPart): Need {
  const [className, camel, card] = [connectorClass(config), asCamel(config), recognise(config)?.card.id ?? '']
  if (/JdbcSink(Connector)?$/.test(className)) {
    // A key without fields will do if its column is named.
    const unnamedKey = keysRows(config) && !(config['primary.key.fields'] ?? config['pk.fields'])?.trim()
    return part === 'value' || unnamedKey ? 'schemas' : 'any'
  }
  if (/MongoSink(Connector)?$/.test(className)) {
    if (config['change.data.capture.handler']?.includes('.debezium.')) return 'fields'
    return part === 'value' ? 'documents' : 'text'
  }
  if (!camel && !card) return 'any'
  if (part === 'key') return 'text'
  if (READS_FIELDS.test(card)) return 'json-text'
  return camel && TAKES_TEXT.has(camel.system) && !config['transforms.base64.type'] ? 'text' : 'bytes'
}

export function needOf(config: Config, part: RecordPart): SinkNeed {
  const own = { need: ofPlugin(config, part), by: 'This sink' }
  const first = ofTransforms(config, part)
  if (!first || own.need === 'json-text') return own
  if (own.need === 'schemas')
    return transformsOf(config).some((name) => /^HoistField|^ValueToKey$/.test(name)) ? first : own
  if (own.need !== 'text' && own.need !== 'bytes') return first.need === 'any' && own.need !== 'any' ? own : first
  // Without a data format, another converter alone would not help.
  const sendsFields = part === 'key' || !lacksDataFormat(config)
  return sendsFields && first.need !== 'any' ? first : own
}
