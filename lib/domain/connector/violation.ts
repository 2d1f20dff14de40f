import { z } from 'zod'

export const EFFECTS = ['refuse', 'review', 'warn'] as const
export type PolicyEffect = (typeof EFFECTS)[number]

export const fixSchema = z.object({
  label: z.string(),
  value: z.string(),
  also: z.record(z.string(), z.string().nullable()).optional(),
})

/** A key that breaks a rule of policy. The message says what would pass, and quotes no secret. */
export const violationSchema = z.object({
  key: z.string(),
  rule: z.string(),
  message: z.string(),
  effect: z.enum(EFFECTS),
  fix: fixSchema.optional(),
})
export type Violation = z.infer<typeof violationSchema>
