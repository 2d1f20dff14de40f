import { isWorking, type Backlog, type Check, type SinkPartition, type Wait, type WarningFacts } from './facts'

/** A plugin that commits by its own clock may miss this many turns. */
const COMMIT_INTERVALS = 3
/** Where the records cannot be read, a lag of up to this may be nothing but transaction markers. */
const MAX_MARKERS = 10

const MESSAGE =
  "It runs and has records to deliver, but its offsets stand still. Check the system that it writes to, and the Connect worker's log for retries. " +
  'If it is meant to commit rarely, allow it more time.'

interface Lagging {
  key: string
  wait: Wait
  backlog: Backlog
  /** The partition's end now. */
  end: number
}

const placeOf = ({ topic, partition }: SinkPartition): string => `${topic}/${partition}@`

/** Each partition has its own clock, so one task that hangs is noticed while the others go on. */
function laggingOf({ now, expected, consumed }: WarningFacts, waits: Record<string, Wait>): Lagging[] {
  return consumed!.partitions.flatMap((each) => {
    const { topic, partition, committed, start, end } = each
    const first = committed ?? (expected.fromStart ? start : null)
    if (first === null || end === null) return []
    const from = Math.max(first, start ?? 0)
    if (end - from < Math.max(1, expected.batchRecords)) return []
    const key = placeOf(each) + (committed ?? '')
    const earlier = waits[key]
    // A record that follows a harmless lag gets the whole time for itself.
    const wait = earlier && (earlier.real !== false || earlier.end === end) ? earlier : { since: now, end }
    return { key, wait, end, backlog: { topic, partition, from, to: wait.end } }
  })
}

/** Undefined until the backlog has been looked at. */
function holdsRecords({ expected, backlog: answer }: WarningFacts, { backlog, end }: Lagging): boolean | undefined {
  const { topic, partition, from, to } = backlog
  if (answer?.topic !== topic || answer.partition !== partition || answer.to !== to || answer.from > from)
    return undefined
  if (answer.content !== 'unreadable') return answer.content === 'records'
  // An aborted transaction can be of any size, so a sink that skips those is stalled only if its lag still grows.
  return to - from > MAX_MARKERS && (!expected.skipsAborted || end > to)
}

export const stalled: Check = (facts, { waits = {} }, standing) => {
  const { expected, allowance, graces, consumed, offsets } = facts
  const working = isWorking(facts)
  const none = { warning: false, memory: { waits: undefined } } as const
  if (expected.direction === 'source' || allowance?.mayBeSilent || working === false) return none
  if (!working) return standing ? { warning: undefined } : none
  if (!consumed?.partitions.length) return { warning: undefined }

  // A group that Kafka does not describe looks like one that has never committed.
  const hasCommits = consumed.partitions.some(({ committed }) => committed !== null)
  const keys = Object.keys(waits)
  const lostSight = consumed.partitions.some(
    (each) => each.end === null && keys.some((key) => key.startsWith(placeOf(each))),
  )
  if (lostSight || (!hasCommits && keys.some((key) => !key.endsWith('@')))) return { warning: undefined }

  const graceMs = Math.max(
    (allowance?.limitSeconds ?? graces.stalledSeconds) * 1000,
    COMMIT_INTERVALS * expected.commitMs,
  )
  const lagging = laggingOf(facts, waits)
  const overdue = lagging.filter(({ wait }) => consumed.at >= wait.since + graceMs)
  const unsure = overdue.find(({ wait }) => wait.real === undefined)
  const memory = () => ({ waits: Object.fromEntries(lagging.map(({ key, wait }) => [key, wait])) })

  if (unsure && !overdue.some(({ wait }) => wait.real)) {
    const asking = { warning: undefined, memory: memory() }
    if (!hasCommits && offsets?.entries.length) return asking
    if (!hasCommits && (!offsets || offsets.at < unsure.wait.since + graceMs))
      return { ...asking, questions: { offsets: true } }
    const real = holdsRecords(facts, unsure)
    if (real === undefined) return { ...asking, questions: { backlog: unsure.backlog } }
    unsure.wait = { ...unsure.wait, real }
    if (!real) return stalled(facts, memory(), standing)
  }
  return { warning: overdue.some(({ wait }) => wait.real) && { message: MESSAGE }, memory: memory() }
}
