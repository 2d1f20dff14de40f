import type { z } from 'zod'
import { tryJson } from '@/lib/base/json'

export const parseJson = (bytes: Buffer | string | null | undefined): unknown =>
  bytes ? tryJson(bytes.toString()) : undefined

/** Undefined for anything that this release cannot read, a newer format included. Unknown fields are ignored. */
export function decodeJson<Schema extends z.ZodType>(
  schema: Schema,
  bytes: Buffer | string | null | undefined,
): z.output<Schema> | undefined {
  return schema.safeParse(parseJson(bytes)).data
}
