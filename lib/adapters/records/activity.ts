import { z } from 'zod'
import { warningSchema } from '@/lib/domain/connector/warning'
import { memorySchema } from '@/lib/domain/warnings/facts'
import { FORMAT } from './revision'

/** `activity/<cluster>/<name>` in the status topic: what the leading worker knows of a connector's records. */
export const activitySchema = z.object({
  format: z.literal(FORMAT),
  /**
   * The topics that Connect has seen it use, those of earlier configs included. They are absent while Connect does not
   * say, and where their names could show a secret or what a reference stands for.
   */
  topics: z.array(z.string()).optional(),
  /** The gravest first. */
  warnings: z.array(warningSchema.extend({ since: z.number() })),
  /** A digest of the team, and of the keys that name its topics. */
  naming: z.string().optional(),
  /** One of its configs has named topics with a secret or a reference, and Connect may remember those. */
  namedBySecret: z.literal(true).optional(),
  memory: memorySchema.optional(),
})
export type Activity = z.infer<typeof activitySchema>
