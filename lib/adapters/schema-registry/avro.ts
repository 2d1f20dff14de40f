import avro from 'avsc'
import { DecimalType } from './avro-schema'
import { PayloadError } from './errors'
import type { JsonWriter } from './json-writer'

const { types } = avro
const VARIABLE_DECIMAL = 'io.debezium.data.VariableScaleDecimal'
const [INT, STRING, BYTES] = (['int', 'string', 'bytes'] as const).map((name) => avro.Type.forSchema(name))

/** avsc's own long refuses numbers past 2^53. */
const LONG = types.LongType.__with({
  fromBuffer: (bytes: Buffer) => bytes.readBigInt64LE(),
  toBuffer: () => Buffer.alloc(8),
  fromJSON: BigInt,
  toJSON: String,
  isValid: (value: unknown) => typeof value === 'bigint',
  compare: (a: bigint, b: bigint) => Number(a - b),
})

/**
 * Writes an Avro payload as JSON. avsc reads the single values. Arrays, maps and records are walked here, since avsc
 * believes any count and any depth.
 */
export function writeAvro(schema: avro.Type, payload: Buffer, out: JsonWriter): void {
  let at = 0

  function read<Value>(type: avro.Type | undefined): Value {
    const { value, offset } = type!.decode(payload, at) as { value: Value; offset: number }
    if (offset <= at) throw new PayloadError('it ends too early, or has a negative length')
    at = offset
    return value
  }

  /** Yields once for each item of an array or a map. A negative count is followed by its block's size. */
  function* items(): Generator<void> {
    for (let count = read<bigint>(LONG); count !== 0n; count = read<bigint>(LONG)) {
      if (count < 0n) read(LONG)
      for (let left = Math.abs(Number(count)); left > 0; left--) yield
    }
  }

  function write(type: avro.Type | undefined): void {
    if (!type) throw new PayloadError('it picks a type that the union lacks')
    if (type instanceof DecimalType) {
      const holdsBytes = avro.Type.isType(type.underlyingType, 'bytes', 'fixed')
      return holdsBytes ? out.decimal(read(type.underlyingType), type.scale) : write(type.underlyingType)
    }
    if (type.name === VARIABLE_DECIMAL) {
      const scale = read<number>(INT)
      return out.decimal(read(BYTES), scale)
    }
    switch (type.typeName) {
      case 'union:wrapped':
        return write((type as avro.types.WrappedUnionType).types[read<number>(INT)])
      case 'record':
        return out.list('{}', (type as avro.types.RecordType).fields, (field) => {
          out.name(field.name)
          write(field.type)
        })
      case 'array':
        return out.list('[]', items(), () => write((type as avro.types.ArrayType).itemsType))
      case 'map':
        return out.list('{}', items(), () => {
          out.name(read(STRING))
          write((type as avro.types.MapType).valuesType as avro.Type)
        })
      case 'null':
        return out.raw('null')
      case 'boolean':
        if (payload[at]! > 1) throw new PayloadError('it has a boolean that is neither 0 nor 1')
        return out.raw(String(read(type)))
      case 'int':
      case 'long':
        return out.raw(String(read(LONG)))
      case 'float':
        return out.float(read(type))
      case 'double':
        return out.double(read(type))
      case 'fixed':
        return out.bytes((type as avro.types.FixedType).size > 0 ? read(type) : Buffer.alloc(0))
      case 'bytes':
        return out.bytes(read(type))
      default:
        return out.string(read(type))
    }
  }

  write(schema)
  if (at < payload.length) throw new PayloadError('bytes are left over at its end')
}
