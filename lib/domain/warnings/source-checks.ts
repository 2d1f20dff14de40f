import { counted, exactDuration } from '@/lib/base/text'
import { isWorking, listing, type Check } from './facts'

/** The sampler needs this long to learn of a topic that Connect has just reported. */
const PICK_UP_MS = 1000

export const outsideTopics: Check = ({ expected, topics }, { earlierTopics }) => {
  if (expected.team === null || expected.direction === 'sink') return { warning: false }
  if (!topics) return { warning: undefined }
  // With tracking off, nothing could ever end the warning.
  if (!topics.names) return { warning: false }
  const all = topics.names.filter(expected.isOutside)
  const earlier = new Set(earlierTopics)
  const [remembered, outside] = [all.filter((topic) => earlier.has(topic)), all.filter((topic) => !earlier.has(topic))]
  const memory = { earlierTopics: remembered.length > 0 ? remembered : undefined }
  if (outside.length === 0) return { warning: false, memory }
  const message =
    `Kafka Connect reports that it has written to ${counted(outside.length, 'topic')} outside its team's prefixes. ` +
    'Correct the keys and transforms that name its topics, or ask an admin to give the team the prefix.'
  return { warning: { message, ...listing(outside) }, memory }
}

/** Offsets count as well as topics, since Connect's list of topics can be reset. */
export const neverWritten: Check = (facts, { wrote, runningSince }, standing) => {
  const { now, expected, allowance, graces, topics, offsets } = facts
  if (expected.direction === 'sink') return { warning: false }
  if (wrote || topics?.names?.length || offsets?.entries.length) return { warning: false, memory: { wrote: true } }
  if (!allowance || allowance.mayBeSilent || isWorking(facts) === false) return { warning: false }
  if (topics && !topics.names) return { warning: false }
  if (standing || runningSince === undefined) return { warning: undefined }

  const due = runningSince + Math.max(graces.neverWrittenSeconds, allowance.limitSeconds ?? 0) * 1000
  if (now < due) return { warning: false }
  if (!topics || topics.at < due) return { warning: false, questions: { topics: true } }
  if (!offsets || offsets.at < due) return { warning: false, questions: { offsets: true } }
  const message =
    "It runs, and has never written a record. Check its address, its login and what it is set to read, and the Connect worker's log. " +
    'If there is nothing to read yet, allow it to be silent.'
  return { warning: { message } }
}

export const quiet: Check = (facts, memory, standing) => {
  const { now, expected, allowance, topics, written } = facts
  const [limitSeconds, working] = [allowance?.limitSeconds, isWorking(facts)]
  const none = { warning: false, memory: { still: undefined } } as const
  if (expected.direction === 'sink' || !limitSeconds || allowance?.mayBeSilent || working === false) return none
  if (!working) return standing ? { warning: undefined } : none
  if (!written || written.position === null) return { warning: undefined }

  const { position } = written
  const still = memory.still?.position === position ? memory.still : { position, since: now }
  const due = still.since + limitSeconds * 1000
  if (written.at < due) return { warning: false, memory: { still } }
  // It may have gone on to a new topic, as under a router that names topics by the day.
  if (!standing && (!topics || topics.at < due)) return { warning: false, questions: { topics: true } }
  if (!standing && topics && written.at < topics.changedAt + PICK_UP_MS) return { warning: false }
  const message =
    `It has written nothing for longer than the ${exactDuration(limitSeconds * 1000)} that its owner allows. ` +
    'Check the system that it reads, or allow it more time.'
  return { warning: { message } }
}
