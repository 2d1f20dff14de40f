import type { z } from 'zod'

export function parseJson(bytes: Buffer | null | undefined): unknown {
  try {
    return bytes ? JSON.parse(bytes.toString()) : undefined
  } catch {
    return undefined
  }
}

/** Undefined for anything that this release cannot read, a newer format included. Unknown fields are ignored. */
export function decodeJson<Schema extends z.ZodType>(
  schema: Schema,
  bytes: Buffer | null | undefined,
): z.output<Schema> | undefined {
  return schema.safeParse(parseJson(bytes)).data
}
