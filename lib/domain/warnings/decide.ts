import { WARNING_KINDS, type Warning, type WarningKind } from '@/lib/domain/connector/warning'
import { isWorking, type Check, type Memory, type Questions, type WarningFacts } from './facts'
import { missingTables } from './missing-tables'
import { neverWritten, outsideTopics, quiet } from './source-checks'
import { stalled } from './stalled'

/** A clock that has run for this long is worth a write, so that a long limit outlasts a change of leader. */
const KEEP_CLOCK_MS = 600_000

export interface WarningState {
  /** The gravest first. */
  warnings: (Omit<Warning, 'since'> & { since: number })[]
  memory: Memory
}

const deadLetters: Check = ({ deadLetters }) => {
  if (!deadLetters) return { warning: undefined }
  const { count, summary } = deadLetters
  const message = `${summary} See why under Dead letters, and mark them once they are dealt with.`
  return { warning: count > 0 && { message, count } }
}

const CHECKS: Record<WarningKind, Check> = {
  'dead-letters': deadLetters,
  'outside-topics': outsideTopics,
  stalled,
  'missing-tables': missingTables,
  'never-written': neverWritten,
  quiet,
}

/**
 * Decides one connector's warnings from the facts and the decision before. A check that lacks an answer from Connect or
 * Kafka asks for it in `questions`, and raises nothing meanwhile. So a healthy connector costs no such call.
 */
export function decideWarnings(facts: WarningFacts, before: WarningState): WarningState & { questions: Questions } {
  const runningSince = isWorking(facts) ? (before.memory.runningSince ?? facts.now) : undefined
  const memory = { ...before.memory, runningSince }
  const questions: Questions = {}
  const warnings = WARNING_KINDS.flatMap((kind) => {
    const standing = before.warnings.find((warning) => warning.kind === kind)
    const result = CHECKS[kind](facts, memory, Boolean(standing))
    Object.assign(memory, result.memory)
    Object.assign(questions, result.questions)
    if (result.warning === undefined) return standing ?? []
    return result.warning ? { kind, ...result.warning, since: standing?.since ?? facts.now } : []
  })
  return { warnings, memory, questions }
}

/** The part of the memory that the next leader needs. The rest changes too often to be written, and starts afresh. */
export function lastingMemory({ warnings, memory }: WarningState, now: number): Memory {
  const { wrote, foundTables, earlierTopics, still, waits = {} } = memory
  const has = (wanted: WarningKind): boolean => warnings.some(({ kind }) => kind === wanted)
  const stall = has('stalled') ? Object.entries(waits).find(([, { real }]) => real) : undefined
  return {
    wrote,
    foundTables,
    earlierTopics,
    still: still && (has('quiet') || now - still.since >= KEEP_CLOCK_MS) ? still : undefined,
    waits: stall && Object.fromEntries([stall]),
  }
}
