import { z } from 'zod'
import { topicContentsSchema } from '@/lib/domain/catalog/converters/contents'
import { SCHEMA_FORMATS } from '@/lib/domain/payloads/payload'

export const sinkFormatsSchema = z.object({
  topics: z.array(topicContentsSchema),
  topicsLeftOut: z.int(),
  converters: z.partialRecord(
    z.enum(SCHEMA_FORMATS),
    z.object({ class: z.string(), options: z.record(z.string(), z.string()) }),
  ),
})
export type SinkFormats = z.infer<typeof sinkFormatsSchema>
