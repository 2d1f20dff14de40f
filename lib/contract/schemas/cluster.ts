import { z } from 'zod'

export const clusterSchema = z.object({
  name: z.string(),
  review: z.boolean(),
  readOnly: z.boolean(),
  drift: z.enum(['repair', 'report']),
  registryTopic: z.string(),
  /** `halted`: another Kafka cluster is behind Connect's URL, and an admin has to accept it. */
  condition: z.enum(['ok', 'kafka-unreachable', 'no-worker', 'connect-unreachable', 'halted']),
  /** A sentence for a banner, unless all is well. */
  message: z.string().nullable(),
  lastSeen: z.string().nullable(),
  connectVersion: z.string().nullable(),
})
export type Cluster = z.infer<typeof clusterSchema>
