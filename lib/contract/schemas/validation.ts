import { z } from 'zod'
import { changeSchema } from '@/lib/domain/connector/view'
import { fixSchema } from '@/lib/domain/connector/violation'

/** How long Connect's REST API waits for a validation, which is also the first part of every create and update. */
export const CONNECT_WAITS_SECONDS = 90
/** A little longer, so that Connect's own answer comes first. */
export const VALIDATION_TIMEOUT_MS = (CONNECT_WAITS_SECONDS + 10) * 1000

export const fieldErrorSchema = z.object({ key: z.string(), message: z.string(), fix: fixSchema.optional() })

/** What Connect says of a key, given the rest of the config. Keys that are visible and have no suggestions are left out. */
const hintSchema = z.object({ key: z.string(), visible: z.boolean(), recommended: z.array(z.string()) })
export type Hint = z.infer<typeof hintSchema>

/** What a save would say. */
export const validationSchema = z.object({
  errors: z.array(fieldErrorSchema),
  /** These do not stop a save. */
  warnings: z.array(fieldErrorSchema),
  hints: z.array(hintSchema),
  /** False while Connect is away: the config was then checked against its definition only. */
  checkedByConnect: z.boolean(),
  /** A save would become a request, and wait for a reviewer. */
  needsReview: z.boolean(),
  /** From the stored config to what would be saved, secrets hidden. */
  changes: z.array(changeSchema),
})
export type Validation = z.infer<typeof validationSchema>
