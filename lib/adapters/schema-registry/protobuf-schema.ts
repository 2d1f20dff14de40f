import protobuf from 'protobufjs'
import { PayloadError } from './errors'

/** The files that a schema may import without a reference. */
const WELL_KNOWN = ['any', 'duration', 'empty', 'field_mask', 'struct', 'timestamp', 'wrappers']
const BUILT_IN = [
  'package confluent.type; message Decimal { bytes value = 1; uint32 precision = 2; int32 scale = 3; }',
  `package google.type; message Date { int32 year = 1; int32 month = 2; int32 day = 3; }
   message TimeOfDay { int32 hours = 1; int32 minutes = 2; int32 seconds = 3; int32 nanos = 4; }`,
]

/** Nothing is ever resolved or decoded by the library's own types, since both generate code from a schema's names. */
export interface ProtobufSchema {
  /** The messages of the schema's own file, in their order. */
  messages: protobuf.Type[]
  typeOf(field: protobuf.FieldBase): protobuf.Type | protobuf.Enum | undefined
}

const messagesIn = (parent: protobuf.NamespaceBase): protobuf.Type[] =>
  parent.nestedArray.filter((each) => each instanceof protobuf.Type)

const typesIn = (parent: protobuf.NamespaceBase): protobuf.ReflectionObject[] =>
  parent.nestedArray.flatMap((each) => [
    ...(each instanceof protobuf.Type || each instanceof protobuf.Enum ? [each] : []),
    ...(each instanceof protobuf.Type || each instanceof protobuf.Namespace ? typesIn(each) : []),
  ])

const parseFile = (text: string): protobuf.IParserResult => protobuf.parse(text, { keepCase: true })

export function parseProtobuf(schema: string, references: string[]): ProtobufSchema {
  const own = parseFile(schema)
  const roots = [
    ...WELL_KNOWN.map((name) =>
      new protobuf.Root().addJSON(protobuf.common.get(`google/protobuf/${name}.proto`)!.nested!),
    ),
    ...[...BUILT_IN.map((text) => `syntax = "proto3"; ${text}`), ...references].map((text) => parseFile(text).root),
    own.root,
  ]
  const types = new Map(roots.flatMap(typesIn).map((type) => [type.fullName, type as protobuf.Type | protobuf.Enum]))
  return {
    messages: messagesIn(own.package ? own.root.define(own.package) : own.root),
    typeOf({ type, parent }) {
      if (type.startsWith('.')) return types.get(type)
      // A name is looked for in the innermost scope first.
      for (let scope = parent; scope; scope = scope.parent) {
        const found = types.get(`${scope.fullName}.${type}`)
        if (found) return found
      }
    },
  }
}

/** Reads the message indexes that follow a schema's id: their count, and then a path. A count of 0 means `[0]`. */
export function readMessageType({ messages }: ProtobufSchema, reader: protobuf.Reader): protobuf.Type {
  const count = reader.sint32()
  let type = messages[count === 0 ? 0 : reader.sint32()]
  for (let read = 1; type && read < count; read++) type = messagesIn(type)[reader.sint32()]
  if (!type || count < 0) throw new PayloadError('it names a message that the schema lacks')
  return type
}
