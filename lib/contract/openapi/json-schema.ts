import { z } from 'zod'
import { configSchema } from '@/lib/domain/connector/config'
import { SCHEMA_PREFIX, type JsonSchema } from './api-document'
import { fieldNotes, names, type Notes } from '@/lib/contract/models/model'

export type Components = Record<string, JsonSchema>

export function annotate({ properties = {} }: JsonSchema, notes: Notes = {}): void {
  for (const [key, property] of Object.entries(properties)) {
    if (notes[key] && typeof property === 'object') properties[key] = { ...property, description: notes[key] }
  }
}

function tidy(source: z.core.$ZodType, json: JsonSchema): void {
  // A custom schema has no JSON Schema of its own.
  if (source === configSchema) Object.assign(json, { type: 'object', additionalProperties: { type: 'string' } })
  json.description ??= z.globalRegistry.get(source)?.description
  if (json.maximum === Number.MAX_SAFE_INTEGER) delete json.maximum
  if (json.minimum === Number.MIN_SAFE_INTEGER) delete json.minimum
  if (json.format) delete json.pattern
  delete json.propertyNames
  annotate(json, fieldNotes.get(source))
}

/**
 * Adds the models that it uses to `components`. Answers too are converted as input, which leaves their objects open:
 * a generated client then survives a new field.
 */
export function toJsonSchema(schema: z.ZodType, components: Components): JsonSchema {
  // Within a wrapper, a model at the root becomes a reference like any other.
  const wrapper = z.toJSONSchema(z.object({ root: schema }), {
    io: 'input',
    metadata: names,
    unrepresentable: 'any',
    override: ({ zodSchema, jsonSchema }) => tidy(zodSchema, jsonSchema),
  })
  const { properties, $defs = {} } = JSON.parse(JSON.stringify(wrapper).replaceAll('"#/$defs/', `"${SCHEMA_PREFIX}`))
  for (const [id, { id: _id, ...definition }] of Object.entries<JsonSchema>($defs)) components[id] = definition
  return properties.root
}
