import { counted, duration } from '@/lib/base/text'
import type { OpenTransaction, TopicSpec } from '@/prisma-free-state'
import { findingsFor, sentence, type Finding, type CommandArgs } from './finding'

/** A save's transaction lasts milliseconds. */
export const STUCK_AFTER_MS = 5000
/** Below this a replay is quick whatever the log holds. */
const MANY_RECORDS = 10_000
const MOST_PER_NAME = 20

export interface RecordCounts {
  records: number
  live: number
  keyless: number
}

export function checkRecordCounts(
  topic: string,
  { records, live, keyless }: RecordCounts,
  { file }: CommandArgs,
): Finding[] {
  const { ok, warning } = findingsFor('log-size', `Topic ${topic}`)
  const summary = `It has ${counted(live, 'live name')} in ${counted(records, 'record')}.`
  const size =
    records > MANY_RECORDS && records > MOST_PER_NAME * live
      ? warning(summary, {
          risk: 'Every start replays them all, and superseded values stay readable. Compaction is eventual, and never cleans the newest segment.',
          cure: "Lower segment.ms with this command, and write to the topic an hour later, which starts a new segment. If the log still does not shrink, look at the brokers' log cleaner.",
          command: `patchbay topic compact ${topic} --segment-ms 3600000 --config ${file}`,
        })
      : ok(summary)
  if (keyless === 0) return [size]
  return [
    size,
    findingsFor('keyless', `Topic ${topic}`).warning(`It has ${counted(keyless, 'record')} with no key.`, {
      risk: 'Patchbay ignores them, and compaction discards them.',
      cure: 'Produce each one that matters again, with its name as the key.',
      command: `patchbay topic inspect ${topic} --config ${file}`,
    }),
  ]
}

export function checkStuck({ name, holds }: TopicSpec, [open]: OpenTransaction[], { broker }: CommandArgs): Finding {
  const { ok, warning, danger } = findingsFor('stuck-transaction', `Topic ${name}`)
  if (!open) return ok('No transaction is stuck.')
  const summary =
    `A transaction stayed open for ${duration(STUCK_AFTER_MS)}: in partition ${open.partition} the last stable offset ` +
    `is ${open.offset}, and the high watermark ${open.end}.`
  const ends = holds === 'events' ? 'with the next save' : 'within a minute while a web process runs'
  const cure = {
    cure: `One of Patchbay's own ends ${ends}, so check again. If it stays, this shows its producer: stop that, or use the same tool's abort.`,
    command: `kafka-transactions.sh --bootstrap-server ${broker} describe-producers --topic ${name} --partition ${open.partition}`,
  }
  return holds === 'events'
    ? warning(summary, { risk: 'History shows nothing that was written after it.', ...cure })
    : danger(summary, {
        risk: 'Nothing after it can be read, by the doctor either: saves or reconciling stall, and no process becomes ready.',
        ...cure,
      })
}

/** `wasUsed`: the other topics show that it has existed. */
export function checkMissing(topic: string, wasUsed: boolean, { file }: CommandArgs): Finding {
  const { warning, danger } = findingsFor('exists', `Topic ${topic}`)
  return wasUsed
    ? danger('It is missing, though the other topics show that Patchbay has used it.', {
        risk: 'What it held is lost, and saving or reconciling fails until the next start makes it again, empty. Connectors keep running.',
        cure: "Check kafka.topicPrefix and the cluster's topic setting. If it was deleted, restore a backup into empty topics, or restart Patchbay to go on without what it held.",
        command: `patchbay restore BACKUP --config ${file}`,
      })
    : warning('It does not exist yet.', {
        risk: 'None before a first start. If Patchbay has run before, the settings name another Kafka cluster or prefix.',
        cure: 'Start Patchbay, which creates it.',
        command: `patchbay serve --config ${file}`,
      })
}

/** For a Patchbay that runs. Otherwise the next start makes the topic, and nothing that had to last is lost. */
export function checkMissingSessions(topic: string): Finding {
  return findingsFor('exists', `Topic ${topic}`).danger('It is missing, though Patchbay is running.', {
    risk: 'Nobody can sign in or out. Service tokens and connectors keep working.',
    cure: 'Restart one Patchbay process, which makes it again. Everybody then has to sign in.',
  })
}

/** A topic that cannot be described or read is a danger, since Patchbay cannot use it. A slow read is only a warning. */
export function checkUnread(topic: string, step: 'describe' | 'read', failure: string): Finding {
  const { warning, danger } = findingsFor(step, `Topic ${topic}`)
  const cure =
    "Check that its leader is up, and that Patchbay's Kafka user has the ACLs Describe, DescribeConfigs and Read on the topic."
  return step === 'describe' || /ACLs deny|stood still/.test(failure)
    ? danger(`It cannot be examined. ${sentence(failure)}`, {
        risk: 'Patchbay cannot use it, and may not start.',
        cure,
      })
    : warning(`It was not read to its end. ${sentence(failure)}`, {
        risk: 'Its records were not checked, and a start may take as long.',
        cure,
      })
}
