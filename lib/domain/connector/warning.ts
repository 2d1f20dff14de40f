import { z } from 'zod'
import { exactDuration } from '@/lib/base/text'

/** Trouble with a connector's records that Connect's states do not show. The gravest comes first. */
export const WARNING_KINDS = [
  'dead-letters',
  'outside-topics',
  'stalled',
  'missing-tables',
  'never-written',
  'quiet',
] as const
export type WarningKind = (typeof WARNING_KINDS)[number]

export const WARNING_LABELS: Record<WarningKind, string> = {
  'dead-letters': 'Dead letters',
  'outside-topics': 'Writes outside its team',
  stalled: 'Stalled',
  'missing-tables': 'Missing tables',
  'never-written': 'Never written',
  quiet: 'Quiet for too long',
}

export const warningSchema = z.object({
  kind: z.enum(WARNING_KINDS),
  /** What is wrong and what to do, in our own words. It quotes neither a record nor Connect. */
  message: z.string(),
  since: z.string(),
  /** How many dead letters, tables or topics it is about. */
  count: z.number().optional(),
  /** The first of those tables or topics. */
  names: z.array(z.string()).optional(),
})
export type Warning = z.infer<typeof warningSchema>

/** How quiet a connector's owner allows it to be. */
export const quietAllowanceSchema = z.object({
  /** How long a source may write nothing, or a sink with lag commit nothing. */
  limitSeconds: z.number().nullable(),
  /** It may do so for ever, and a source need never have written. */
  mayBeSilent: z.boolean(),
  /** The tables of a Debezium list that need no topic. */
  emptyTables: z.array(z.string()),
})
export type QuietAllowance = z.infer<typeof quietAllowanceSchema>

export const DEFAULT_ALLOWANCE: QuietAllowance = { limitSeconds: null, mayBeSilent: false, emptyTables: [] }

export function describeAllowance({ limitSeconds, mayBeSilent, emptyTables }: QuietAllowance): string {
  const limit = limitSeconds
    ? `It may be quiet for ${exactDuration(limitSeconds * 1000)}.`
    : 'It has no limit of its own.'
  const tables = emptyTables.length > 0 ? ` Accepted as empty: ${emptyTables.join(', ')}.` : ''
  return (mayBeSilent ? 'It may be silent.' : limit) + tables
}
