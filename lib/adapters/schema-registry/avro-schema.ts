import avro from 'avsc'
import { z } from 'zod'

const name = z.string().regex(/^[A-Za-z_][\w.]*$/)
const BUILT_IN = /^(null|boolean|int|long|float|double|bytes|string|record|enum|array|map|fixed)$/

/**
 * avsc generates functions from a schema's names, so it is given only what this lets through. Defaults are left out:
 * reading does not need them, and avsc refuses some that registries accept.
 */
const definition: z.ZodType = z.lazy(() =>
  z.union([
    name,
    z.array(definition),
    z
      .object({
        type: name.transform((type) => (type === 'error' ? 'record' : type)),
        name: name.optional(),
        namespace: name.or(z.literal('')).nullish(),
        fields: z.array(z.object({ name, type: definition })).optional(),
        symbols: z.array(name).optional(),
        items: definition.optional(),
        values: definition.optional(),
        size: z.int().min(0).optional(),
        logicalType: z.literal('decimal').optional().catch(undefined),
        scale: z.int().optional().catch(undefined),
      })
      .transform((schema) => (BUILT_IN.test(schema.type) ? schema : schema.type)),
  ]),
)

export class DecimalType extends avro.types.LogicalType {
  readonly scale: number

  constructor(schema: avro.Schema, options: unknown) {
    super(schema, options)
    this.scale = (schema as { scale?: number }).scale ?? 0
  }
}

/** `references` hold the types that the schema names, each after those that it needs itself. */
export function parseAvro(schema: string, references: string[]): avro.Type {
  const registry = Object.create(null) as Record<string, avro.Type>
  const parse = (text: string): avro.Type =>
    avro.Type.forSchema(definition.parse(JSON.parse(text)) as avro.Schema, {
      registry,
      logicalTypes: { decimal: DecimalType },
      wrapUnions: true,
      noAnonymousTypes: true,
      omitRecordMethods: true,
      // Some registries answer with a reference's types written into the schema as well.
      typeHook(each, { namespace }) {
        const { name, namespace: own = namespace } = each as { name?: string; namespace?: string }
        return name ? registry[own && !name.includes('.') ? `${own}.${name}` : name] : undefined
      },
    })
  references.forEach(parse)
  return parse(schema)
}
