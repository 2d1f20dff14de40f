export const SCHEMA_FORMATS = ['avro', 'protobuf', 'json-schema'] as const
export const PAYLOAD_FORMATS = ['json', 'json-with-schema', ...SCHEMA_FORMATS, 'text', 'bytes'] as const

/** The formats whose schemas are in a schema registry. */
export type SchemaFormat = (typeof SCHEMA_FORMATS)[number]
export type PayloadFormat = (typeof PAYLOAD_FORMATS)[number]

export const RECORD_PARTS = ['key', 'value'] as const
export type RecordPart = (typeof RECORD_PARTS)[number]

/** A record's key or value, made readable. */
export interface Payload {
  /** JSON and text as they were written, a registry's formats as JSON, and bytes in hex. */
  text: string
  format: PayloadFormat
  /** Why a payload that names a schema is left as bytes, or is cut short. It quotes no content. */
  problem?: string
}
