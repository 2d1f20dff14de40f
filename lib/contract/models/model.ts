import { z } from 'zod'

/** Descriptions by field. */
export type Notes<Shape = z.ZodRawShape> = { [Key in keyof Shape]?: string }

/** The OpenAPI document's named schemas, which `model` collects. */
export const MODELS = new Map<string, { schema: z.ZodType; description: string; notes: Notes }>()

/** Makes a schema one of the document's components. Generated clients take their type names from `id`. */
export function model<Schema extends z.ZodType>(
  id: string,
  description: string,
  schema: Schema,
  notes: Notes<z.output<Schema>> = {},
): Schema {
  MODELS.set(id, { schema, description, notes })
  return schema
}

type ShapeOf<Type> = { [Key in keyof Required<Type>]: z.ZodType<Type[Key]> }

/** The schema of an interface. It compiles only with all of its fields, each neither wider nor narrower. */
export const schemaOf =
  <Type>() =>
  <Shape extends ShapeOf<Type> & z.ZodRawShape>(
    shape: Shape,
    ..._narrower: [Type] extends [z.output<z.ZodObject<Shape>>] ? [] : [never]
  ): z.ZodObject<Shape> =>
    z.object(shape)

export const listOf = <Item extends z.ZodType>(item: Item): z.ZodObject<{ items: z.ZodArray<Item> }> =>
  z.object({ items: z.array(item) })

export function countsBy<Key extends string, Count extends z.ZodType>(
  keys: readonly Key[],
  count: Count,
): z.ZodObject<Record<Key, Count>> {
  return z.object(Object.fromEntries(keys.map((key) => [key, count])) as Record<Key, Count>)
}

export const text = z.string()
export const maybeText = text.nullable()
export const texts = z.array(text)
export const time = z.iso.datetime()
/** For one filter, how many items each of its values would show. */
export const tally = z.record(text, z.int())
