import { z } from 'zod'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { FORMAT } from './revision'
import { positionSchema } from './run'

/** Which records of a sink's dead-letter topic people have marked as dealt with. It holds no content. */
export const dealtWithSchema = z.object({
  format: z.literal(FORMAT),
  /** Kafka's id of the topic, which changes when it is created anew. */
  topicId: z.string().optional(),
  partitions: z.array(
    z.object({
      partition: z.number(),
      /** Each includes its first offset, and excludes its second. */
      ranges: z.array(z.tuple([z.number(), z.number()])),
      /** The partition's end at the time of the mark. A lower end means that the topic was created anew. */
      end: z.number(),
      /** Its last record at that time. Another timestamp at this offset means the same. */
      last: z.object({ offset: z.number(), timestamp: z.number() }).optional(),
    }),
  ),
  /** The places, in their own topics, of the records that were set aside, the newest last. */
  setAside: z.array(positionSchema).optional(),
})
export type DealtWith = z.infer<typeof dealtWithSchema>

export const dealtWithKey = ({ cluster, name }: ConnectorKey, topic: string): string =>
  `dealt-with/${cluster}/${name}/${topic}`
