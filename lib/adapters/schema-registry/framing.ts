import type { RecordPart } from '@/lib/domain/payloads/payload'
import type { SchemaId } from './client'

export type RecordHeaders = Readonly<Record<string, Buffer | null | undefined>>

/** A payload that names its schema. */
export interface Framed {
  id: SchemaId
  body: Buffer
  /** What follows the id where that is in a header: Protobuf's message indexes. Otherwise they start the body. */
  indexes?: Buffer
}

/** Reads `00` and a 4-byte id. Registries count from 1, so a small 8-byte integer names no schema. */
function numberIn(bytes: Buffer): number | undefined {
  const id = bytes.length >= 5 && bytes[0] === 0 ? bytes.readInt32BE(1) : 0
  return id > 0 ? id : undefined
}

/** Reads `01` and a 16-byte GUID. */
const guidIn = (bytes: Buffer): string | undefined =>
  bytes.length >= 17 && bytes[0] === 1
    ? bytes.toString('hex', 1, 17).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
    : undefined

/** Finds the schema's id in Confluent's wire format: in a header, or else before the payload. */
export function framingOf(bytes: Buffer, headers: RecordHeaders, part: RecordPart): Framed | undefined {
  const header = headers[`__${part}_schema_id`]
  const guid = header && guidIn(header)
  if (guid) return { id: guid, body: bytes, indexes: header.subarray(17) }
  const id = numberIn(bytes)
  return id ? { id, body: bytes.subarray(5) } : undefined
}
