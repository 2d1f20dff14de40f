import { unavailable } from '@/prisma-free-state/errors'
import type { BatchOffset, ProducerSession } from '@/prisma-free-state/kafkajs/producer-session'
import type { WaitOptions } from '@/prisma-free-state/table/reader'
import type { CommitTracker } from './commit-tracker'
import type { QueuedWrite } from './queue'

export type MessageProducer = Pick<ProducerSession, 'start' | 'send' | 'end' | 'close'>

export interface CommitContext {
  producer: MessageProducer
  tracker: CommitTracker
  wait: WaitOptions
}

/**
 * Stores some of each write's unsent messages, right after the writes were checked. Before the request that makes them
 * count, it sets each write's `inDoubt`, so that the loop can find out what happened if this rejects.
 */
export type Commit = (writes: QueuedWrite[], context: CommitContext) => Promise<BatchOffset[]>

/** Stores all messages in one transaction. With no guards and no transactional id, that is a plain send. */
export const commitTogether: Commit = async (writes, { producer, tracker, wait }) => {
  const checkedAt = tracker.changes
  const offsets = await producer.send(writes.flatMap(({ unsent }) => unsent))
  // A broker that has lost its partition unawares reports an old end. Where the records landed is the true one.
  await tracker.readUpTo(offsets, wait)
  // A check that fails here fails the try: the next fence aborts it, and the check then rejects its own write.
  if (tracker.changes !== checkedAt) for (const { write } of writes) write.check()
  const commit = tracker.trackOffsets(offsets)
  for (const queued of writes) queued.inDoubt = { commit, count: queued.unsent.length }
  await producer.end('commit')
  // A commit whose marker Kafka loses can still be aborted, and a reader passes aborted records too.
  await tracker.readPast(offsets, wait)
  if (tracker.outcomeOf(commit) !== 'committed') throw unavailable('A commit that Kafka confirmed is not in the log')
  return offsets
}

/** Without transactions, each message of a write waits for the one before it, so a crash leaves out only the last ones. */
export const commitOneByOne: Commit = (writes, { producer, tracker }) => {
  for (const queued of writes) queued.inDoubt = { commit: tracker.trackMessage(queued.unsent[0]!), count: 1 }
  return producer.send(writes.map(({ unsent }) => unsent[0]!))
}
