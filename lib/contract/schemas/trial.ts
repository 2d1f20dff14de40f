import { z } from 'zod'

/** What a trial found, as pages and the REST API show it. */

export const TRIAL_SECONDS = 60
export const TRIAL_RECORDS = 20

const text = z.string().nullable()
const number = z.number().nullable()

export const checkSchema = z.object({
  /** `config`, `starts`, `signs in`, `tables` for Debezium, `converters`, and each `transforms.ALIAS`. */
  name: z.string(),
  result: z.enum(['passed', 'failed', 'skipped']),
  message: z.string(),
  /** The config key that is likely to be at fault. */
  key: text,
})
export type TrialCheck = z.infer<typeof checkSchema>

export const trialStepSchema = z.object({
  /** `converters` for a sink or `source` for a source, and then each `transforms.ALIAS` that the record came out of. */
  step: z.string(),
  topic: text,
  key: text,
  value: text,
  headers: z.array(z.object({ name: z.string(), value: z.string() })),
  fields: z.array(z.string()),
  keyFields: z.array(z.string()),
  note: text,
})
export type TrialStep = z.infer<typeof trialStepSchema>

export const trialRecordSchema = z.object({
  /** Where a sink's sample lies, or the topic that a source's record would land in. */
  topic: text,
  partition: number,
  /** For a pasted record, and for a source's, its number in the trial. */
  offset: z.number(),
  key: text,
  value: text,
  outcome: z.enum(['passed', 'dropped', 'failed']),
  output: text,
  failedAt: text,
  droppedAt: text,
  message: text,
  steps: z.array(trialStepSchema),
})
export type TrialRecord = z.infer<typeof trialRecordSchema>

export const trialSchema = z.object({
  checks: z.array(checkSchema),
  records: z.array(trialRecordSchema),
  /** Why the records have verdicts and no content. */
  withheld: text,
  notes: z.array(z.string()),
})
export type Trial = z.infer<typeof trialSchema>

export const pastedSchema = z
  .array(z.strictObject({ key: text.optional(), value: text, headers: z.record(z.string(), z.string()).optional() }))
  .min(1)
  .max(TRIAL_RECORDS, `A trial takes at most ${TRIAL_RECORDS} records.`)
export type Pasted = z.infer<typeof pastedSchema>
