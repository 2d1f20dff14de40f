import { findNodeAtLocation, parseTree, type Node } from 'jsonc-parser'
import { decimalText } from './decimal'
import { jsonFormat } from './json-format'

const DECIMAL = 'org.apache.kafka.connect.data.Decimal'
const VARIABLE_DECIMAL = 'io.debezium.data.VariableScaleDecimal'

const at = (node: Node | undefined, ...path: string[]): Node | undefined => node && findNodeAtLocation(node, path)

function fromBase64(digits: Node | undefined, scale: Node | undefined): string | undefined {
  if (digits?.type !== 'string') return undefined
  try {
    const bytes = Uint8Array.from(atob(digits.value as string), (character) => character.charCodeAt(0))
    return decimalText(bytes, Number(scale?.value))
  } catch {
    return undefined
  }
}

/** What the walk needs of a schema. It is read once, however many items share it. */
interface Shape {
  name?: unknown
  scale?: Node
  fields: Map<unknown, Shape>
  items?: Shape
  /** A map's keys and values. */
  entry?: [Shape, Shape]
}

function shapeOf(schema: Node): Shape {
  const [items, keys, values] = ['items', 'keys', 'values'].map((name) => at(schema, name))
  return {
    name: at(schema, 'name')?.value,
    scale: at(schema, 'parameters', 'scale'),
    fields: new Map(at(schema, 'fields')?.children?.map((field) => [at(field, 'field')?.value, shapeOf(field)])),
    items: items && shapeOf(items),
    entry: keys && values && [shapeOf(keys), shapeOf(values)],
  }
}

/** Calls back for each decimal, in the order of the text. */
function findDecimals(
  shape: Shape | undefined,
  node: Node | undefined,
  found: (node: Node, text: string) => void,
): void {
  if (!shape || !node) return
  const decimal =
    (shape.name === DECIMAL && fromBase64(node, shape.scale)) ||
    (shape.name === VARIABLE_DECIMAL && fromBase64(at(node, 'value'), at(node, 'scale')))
  if (decimal) return found(node, decimal)
  for (const child of node.children ?? []) {
    const [first, second] = child.children ?? []
    if (node.type === 'object') findDecimals(shape.entry?.[1] ?? shape.fields.get(first?.value), second, found)
    // A map whose keys are not strings is written as an array of pairs.
    else if (shape.entry) [first, second].forEach((each, index) => findDecimals(shape.entry?.[index], each, found))
    else findDecimals(shape.items, child, found)
  }
}

/**
 * The payload of JSON with Connect's schema, as it was written, except that each Base64 decimal is a number. Undefined
 * for any other text.
 */
export function connectPayload(text: string): string | undefined {
  const root = jsonFormat(text) === 'json-with-schema' ? parseTree(text) : undefined
  const [schema, payload] = [at(root, 'schema'), at(root, 'payload')]
  if (!schema || !payload) return undefined
  let [written, from] = ['', payload.offset]
  findDecimals(shapeOf(schema), payload, ({ offset, length }, decimal) => {
    written += text.slice(from, offset) + decimal
    from = offset + length
  })
  return written + text.slice(from, payload.offset + payload.length)
}
