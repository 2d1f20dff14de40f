import { z } from 'zod'
import type { Health } from '@/lib/domain/connector/view'
import type { QuietAllowance, Warning } from '@/lib/domain/connector/warning'
import type { Offset } from '@/lib/domain/offsets/offsets'
import type { Expectations } from './expectations'

/** What the warnings are decided on. Times are epoch milliseconds, and what is not known is undefined or null. */

export interface Graces {
  stalledSeconds: number
  neverWrittenSeconds: number
  missingTablesSeconds: number
}

export interface SinkPartition {
  topic: string
  partition: number
  committed: number | null
  start: number | null
  end: number | null
}

/** The offsets from `from` up to, and without, `to`, at which a sink has not arrived. */
export interface Backlog {
  topic: string
  partition: number
  from: number
  to: number
}

/** `none` means only transaction markers and aborted records. */
export type BacklogContent = 'records' | 'none' | 'unreadable'

/** What was asked of Connect and Kafka about this connector. `at` is when the question was put. */
export interface Answers {
  /** Without `names`, Connect does not track topics. `changedAt` is when it first gave this list. */
  topics?: { at: number; changedAt: number; names?: string[] }
  offsets?: { at: number; entries: Offset[] }
  backlog?: Backlog & { content: BacklogContent }
}

/** The answers that a check needs before it can decide. */
export interface Questions {
  topics?: true
  offsets?: true
  backlog?: Backlog
}

export interface WarningFacts extends Answers {
  now: number
  /** `unknown` while Connect does not answer. */
  health: Health
  tasks: number
  expected: Expectations
  /** Undefined for an unmanaged connector, which has no owner to say what is usual for it. */
  allowance?: QuietAllowance
  graces: Graces
  deadLetters?: { count: number; summary: string }
  /** A source's topics at the last sample: the sum of their ends, and those that have ever held a record. */
  written?: { at: number; position: number | null; filled: string[] }
  /** A sink's partitions at the last sample. */
  consumed?: { at: number; partitions: SinkPartition[] }
}

const waitSchema = z.object({
  /** The partition's end when the wait began. */
  end: z.number(),
  since: z.number(),
  /** Whether there are records to deliver before that end, once that is known. */
  real: z.boolean().optional(),
})
export type Wait = z.infer<typeof waitSchema>

/** What one decision hands to the next. */
export const memorySchema = z.object({
  /** Since when it has run without a break under this config. */
  runningSince: z.number().optional(),
  /** Connect forgets this when its list of topics is reset. */
  wrote: z.literal(true).optional(),
  /** Since when a source's topics have ended at this position. */
  still: z.object({ position: z.number(), since: z.number() }).optional(),
  /** For each partition with lag, by `<topic>/<partition>@<committed offset>`. */
  waits: z.record(z.string(), waitSchema).optional(),
  /** The tables of a Debezium list that have had a topic. */
  foundTables: z.array(z.string()).optional(),
  /** The outside topics that Connect remembers from an earlier config. */
  earlierTopics: z.array(z.string()).optional(),
})
export type Memory = z.infer<typeof memorySchema>

export type WarningDetail = Omit<Warning, 'kind' | 'since'>

export interface CheckResult {
  /** False if the warning does not apply, and undefined if nobody can tell, which neither raises nor ends it. */
  warning: WarningDetail | false | undefined
  memory?: Memory
  questions?: Questions
}

/** `standing` says whether the connector has this warning now. */
export type Check = (facts: WarningFacts, memory: Memory, standing: boolean) => CheckResult

const MAX_NAMES = 20

export const listing = (names: string[]): Pick<WarningDetail, 'count' | 'names'> => ({
  count: names.length,
  names: names.slice(0, MAX_NAMES),
})

/** True if its tasks should be moving records, false if they should not, and undefined between the two. */
export function isWorking({ health, tasks }: Pick<WarningFacts, 'health' | 'tasks'>): boolean | undefined {
  if (health === 'starting' || health === 'unknown') return undefined
  return (health === 'running' || health === 'degraded') && tasks > 0
}
