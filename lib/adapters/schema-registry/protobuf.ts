import protobuf from 'protobufjs'
import { PayloadError } from './errors'
import { MAX_CHARACTERS, type JsonWriter } from './json-writer'
import type { ProtobufSchema } from './protobuf-schema'

const [VARINT, FIXED64, DELIMITED, GROUP, FIXED32] = [0, 1, 2, 3, 5]
const WIRE_TYPES = new Map<string, number>(Object.entries(protobuf.types.basic))
/** How a field that the schema lacks is shown, by its wire type. */
const UNKNOWN: Record<number, string> = { [VARINT]: 'uint64', [FIXED64]: 'fixed64', [FIXED32]: 'fixed32' }
const INTEGERS = ['int32', 'uint32', 'sint32', 'fixed32', 'sfixed32', 'bool'] as const
const LONGS = ['int64', 'uint64', 'sint64', 'fixed64', 'sfixed64'] as const
const NOTHING = Buffer.alloc(8)

type FieldType = protobuf.Type | protobuf.Enum | string

/** One occurrence of a field: its wire type, and the place of its value in the message. */
interface Occurrence {
  wire: number
  at: number
}

const isOneOf = <Name extends string>(names: readonly Name[], type: string): type is Name =>
  names.includes(type as Name)

const wireOf = (type: FieldType): number =>
  typeof type === 'string' ? WIRE_TYPES.get(type)! : type instanceof protobuf.Enum ? VARINT : DELIMITED

function readerAt(bytes: Buffer, at: number): protobuf.Reader {
  const reader = protobuf.Reader.create(bytes)
  reader.pos = at
  return reader
}

/** Writes a message as JSON, with the schema's own names. A field that is not set is left out, as on the wire. */
export function writeProtobuf(schema: ProtobufSchema, root: protobuf.Type, payload: Buffer, out: JsonWriter): void {
  let budget = MAX_CHARACTERS / 2

  /** The fields of a message by their numbers. */
  function scan(bytes: Buffer): Map<number, Occurrence[]> {
    const fields = new Map<number, Occurrence[]>()
    for (const reader = readerAt(bytes, 0); reader.pos < reader.len;) {
      if (--budget < 0) throw new PayloadError('it has too many fields to show')
      const tag = reader.uint32()
      const [id, wire] = [tag >>> 3, tag & 7]
      if (id === 0) throw new PayloadError('it has a field with the number 0')
      if (wire === GROUP) throw new PayloadError('it has a group, which Patchbay does not read')
      if (!fields.has(id)) fields.set(id, [])
      fields.get(id)!.push({ wire, at: reader.pos })
      reader.skipType(wire)
    }
    return fields
  }

  function last(type: FieldType, bytes: Buffer, occurrences: Occurrence[] | undefined): protobuf.Reader {
    const found = occurrences?.at(-1)
    if (found && found.wire !== wireOf(type)) throw new PayloadError('a field has another type than the schema says')
    // Zeros stand for the default of every type.
    return found ? readerAt(bytes, found.at) : readerAt(NOTHING, 0)
  }

  /** Yields a reader at each item. Numbers may be packed into one occurrence. */
  function* each(type: FieldType, bytes: Buffer, occurrences: Occurrence[]): Generator<protobuf.Reader> {
    for (const occurrence of occurrences) {
      if (occurrence.wire !== DELIMITED || wireOf(type) === DELIMITED) yield last(type, bytes, [occurrence])
      else {
        const packed = protobuf.Reader.create(readerAt(bytes, occurrence.at).bytes())
        while (packed.pos < packed.len) yield packed
      }
    }
  }

  function writeValue(type: FieldType, reader: protobuf.Reader): void {
    if (type instanceof protobuf.Type) return writeMessage(type, reader.bytes() as Buffer)
    if (type instanceof protobuf.Enum) {
      const number = reader.int32()
      return out.raw(JSON.stringify(type.valuesById[number] ?? number))
    }
    if (isOneOf(INTEGERS, type)) return out.raw(String(reader[type]()))
    if (isOneOf(LONGS, type)) {
      const { low, high } = reader[type]()
      const bits = (BigInt(high) << 32n) | BigInt(low >>> 0)
      return out.raw(String(type === 'uint64' || type === 'fixed64' ? BigInt.asUintN(64, bits) : bits))
    }
    if (type === 'float' || type === 'double') return out[type](reader[type]())
    const bytes = reader.bytes() as Buffer
    return type === 'string' ? out.string(bytes.toString()) : out.bytes(bytes)
  }

  function writeEntry(keyType: string, type: FieldType, entry: Buffer): void {
    const fields = scan(entry)
    const key = last(keyType, entry, fields.get(1))
    if (keyType === 'string') out.name(key.string())
    else {
      out.raw('"')
      writeValue(keyType, key)
      out.raw('":')
    }
    writeValue(type, last(type, entry, fields.get(2)))
  }

  function writeField(field: protobuf.FieldBase | undefined, bytes: Buffer, occurrences: Occurrence[]): void {
    const declared = field && (WIRE_TYPES.has(field.type) ? field.type : schema.typeOf(field))
    const type = declared ?? UNKNOWN[occurrences[0]!.wire] ?? 'bytes'
    if (field instanceof protobuf.MapField)
      out.list('{}', each('bytes', bytes, occurrences), (entry) =>
        writeEntry(field.keyType, type, entry.bytes() as Buffer),
      )
    else if (field ? field.repeated : occurrences.length > 1)
      out.list('[]', each(type, bytes, occurrences), (reader) => writeValue(type, reader))
    else writeValue(type, last(type, bytes, occurrences))
  }

  function writeMessage(type: protobuf.Type, bytes: Buffer): void {
    const fields = scan(bytes)
    if (type.fullName === '.confluent.type.Decimal')
      return out.decimal(
        last('bytes', bytes, fields.get(1)).bytes() as Buffer,
        last('int32', bytes, fields.get(3)).int32(),
      )
    out.list('{}', fields, ([id, occurrences]) => {
      const field = type.fieldsById[id]
      out.name(field?.name ?? String(id))
      writeField(field, bytes, occurrences)
    })
  }

  writeMessage(root, payload)
}
