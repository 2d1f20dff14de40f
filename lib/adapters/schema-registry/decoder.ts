import { isUtf8 } from 'node:buffer'
import protobuf from 'protobufjs'
import type { SchemaRegistrySettings } from '@/lib/adapters/settings/schema'
import { figure } from '@/lib/base/text'
import { jsonFormat } from '@/lib/domain/payloads/json-format'
import type { Payload, RecordPart } from '@/lib/domain/payloads/payload'
import { writeAvro } from './avro'
import { SchemaRegistryClient } from './client'
import { PayloadError, SchemaError } from './errors'
import { framingOf, type Framed, type RecordHeaders } from './framing'
import { JsonWriter, MAX_CHARACTERS } from './json-writer'
import { writeProtobuf } from './protobuf'
import { readMessageType } from './protobuf-schema'
import { SchemaCache, type Schema } from './schemas'

const LONG_BYTES = 8

const asBytes = (bytes: Buffer, problem?: string): Payload => ({
  text: bytes.toString('hex'),
  format: 'bytes',
  ...(problem && { problem }),
})

/** A NUL is valid UTF-8, but means binary data, such as an integer. */
function withoutSchema(bytes: Buffer): Payload {
  if (bytes.includes(0) || !isUtf8(bytes)) return asBytes(bytes)
  const text = bytes.toString()
  return { text, format: jsonFormat(text) ?? 'text' }
}

function withSchema(schema: Schema, { body, indexes }: Framed): Payload {
  const { format } = schema
  if (schema.format === 'json-schema') {
    const plain = withoutSchema(body)
    if (!plain.format.startsWith('json')) throw new PayloadError('it is not JSON')
    return { text: plain.text, format }
  }
  const out = new JsonWriter(body.length)
  try {
    if (schema.format === 'avro') writeAvro(schema.type, body, out)
    else {
      const reader = protobuf.Reader.create(indexes?.length === 0 ? Buffer.of(0) : (indexes ?? body))
      const type = readMessageType(schema.file, reader)
      writeProtobuf(schema.file, type, indexes ? body : body.subarray(reader.pos), out)
    }
    return { text: out.text, format }
  } catch (error) {
    if (!(error instanceof PayloadError && error.code === 'too-long')) throw error
    const problem = `Only the first ${figure(MAX_CHARACTERS)} characters were decoded.`
    return { text: out.text.slice(0, MAX_CHARACTERS), format, problem }
  }
}

/** Makes the keys and values of one cluster's records readable, with its schema registry if the settings name one. */
export class PayloadDecoder {
  private readonly schemas?: SchemaCache

  constructor(registry: SchemaRegistrySettings | undefined) {
    this.schemas = registry && new SchemaCache(new SchemaRegistryClient(registry))
  }

  /** It never rejects. Decode a page's records together: they then share one wait for the registry. */
  async decode(bytes: Buffer, headers: RecordHeaders, part: RecordPart): Promise<Payload> {
    const framed = framingOf(bytes, headers, part)
    if (!framed) return withoutSchema(bytes)
    try {
      if (!this.schemas) {
        const message = `It seems to name schema ${framed.id}, but the settings give this cluster no schemaRegistry.`
        throw new SchemaError('unknown-schema', message)
      }
      return withSchema(await this.schemas.get(framed.id, part), framed)
    } catch (error) {
      // A 64-bit integer starts with 00 too.
      const isLong = part === 'key' && bytes.length === LONG_BYTES && !framed.indexes
      if (error instanceof SchemaError)
        return asBytes(bytes, isLong && error.code === 'unknown-schema' ? undefined : error.message)
      // A library's message may quote the content.
      const why = error instanceof PayloadError ? error.message : 'it is damaged'
      return asBytes(bytes, isLong ? undefined : `It does not fit schema ${framed.id}: ${why}.`)
    }
  }
}
