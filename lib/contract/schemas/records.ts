import { z } from 'zod'
import { PAYLOAD_FORMATS } from '@/lib/domain/payloads/payload'

const format = z.enum(PAYLOAD_FORMATS)
const text = z.string().nullable()

/** One record of a user's topic, as text. */
export const recordViewSchema = z.object({
  topic: z.string(),
  partition: z.int(),
  offset: z.int(),
  timestamp: z.iso.datetime().nullable(),
  key: text,
  value: text,
  format: format.nullable(),
  keyFormat: format.nullable(),
  headers: z.array(z.object({ name: z.string(), value: text, format: format.nullable() })),
  keySize: z.int(),
  valueSize: z.int(),
  cut: z.array(z.enum(['key', 'value', 'headers'])),
  problem: text,
  keyProblem: text,
})
export type RecordView = z.infer<typeof recordViewSchema>

export const recordsPageSchema = z.object({
  items: z.array(recordViewSchema),
  topics: z.array(z.object({ topic: z.string(), partitions: z.int().nullable(), problem: text })),
  older: text,
  newer: z.string(),
  caughtUp: z.boolean(),
  notes: z.array(z.string()),
})
export type RecordsPage = z.infer<typeof recordsPageSchema>

export const taskTraceSchema = z.object({ task: z.int(), cause: z.string(), trace: z.string() })
export type TaskTrace = z.infer<typeof taskTraceSchema>

export const MAX_RECORDS = 500

/** A form that leaves a field empty sends it all the same. */
const given = <Schema extends z.ZodType>(schema: Schema) =>
  z.preprocess((value) => (value === '' ? undefined : value), schema.optional())
const position = given(z.coerce.number().int().min(0))

export const recordsQuerySchema = z.object({
  topic: given(z.string().max(249)),
  partition: position,
  offset: position,
  time: given(z.string().max(40)),
  cursor: given(z.string().max(16_000)),
  limit: given(z.coerce.number().int().min(1)),
})
export type RecordsQuery = z.infer<typeof recordsQuerySchema>
