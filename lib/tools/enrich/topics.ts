import type { Logger } from 'pino'
import { shellWord } from '@/lib/base/text'
import { policiesIn } from '@/lib/tools/topic/plan'
import type { TopicAdmin, TopicDescription } from '@/prisma-free-state'
import { EnrichError, type EnrichSpec } from './spec'

/** Room for a dead letter's headers, on top of the largest record that the input takes. */
const HEADROOM_BYTES = 4096
const INT32_MAX = 2 ** 31 - 1

const policiesOf = ({ configs }: TopicDescription): string[] => policiesIn(configs['cleanup.policy']?.value ?? 'delete')

function warnOfTable(table: TopicDescription, file: string, log: Logger): void {
  const policies = policiesOf(table)
  if (policies.join() === 'compact') return
  const [ms, bytes] = ['retention.ms', 'retention.bytes'].map((name) => table.configs[name]?.value ?? '-1')
  const limits = [ms !== '-1' && `retention.ms=${ms}`, bytes !== '-1' && `retention.bytes=${bytes}`].filter(Boolean)
  const loss =
    policies.includes('delete') && limits.length > 0
      ? `Kafka deletes its records past ${limits.join(' or ')}, even a key's only one. After a restart that key is ` +
        'missing, and its logs pass unenriched'
      : 'It keeps all records for as long as it has no retention limit, so each start takes longer, and any limit ' +
        'would delete keys that are still current'
  log.warn(
    { topic: table.topic },
    `The table has cleanup.policy=${policies.join()}, not compact. ${loss}. Run: patchbay topic compact ${table.topic} --config ${shellWord(file)}`,
  )
}

function retentionOf(topic: TopicDescription): number {
  const ms = Number(topic.configs['retention.ms']?.value ?? -1)
  return ms < 0 || !policiesOf(topic).includes('delete') ? Infinity : ms
}

/** Logs keep their timestamps, so a backlog would be deleted from a topic that keeps less as soon as it is written. */
function warnOfLoss(written: TopicDescription, input: TopicDescription, log: Logger): void {
  const { topic } = written
  if (retentionOf(written) < retentionOf(input)) {
    const loss = 'Logs keep their timestamps, so Kafka deletes older ones soon after they are written'
    log.warn({ topic }, `The topic has a shorter retention.ms than the input. ${loss}`)
  }
  if (policiesOf(written).includes('compact'))
    log.warn({ topic }, "The topic is compacted, so Kafka keeps only each key's last log")
}

/** Checks the job's topics, and creates those that it writes. Tells whether the output takes only records with a key. */
export async function prepareTopics(
  store: TopicAdmin,
  job: EnrichSpec,
  settingsFile: string,
  log: Logger,
): Promise<{ needsKey: boolean }> {
  // The input is described first, so that a Kafka that is down is reported for a topic that the user named.
  const input = await store.describeTopic(job.input)
  const [table, output, deadLetter] = await Promise.all(
    [job.table, job.output, job.deadLetter].map((topic) => store.describeTopic(topic)),
  )
  if (!input) throw new EnrichError(`--input ${job.input}: there is no such topic.`)
  if (!table) throw new EnrichError(`--table ${job.table}: there is no such topic.`)
  const internal = [output, deadLetter].find((each) => each?.internal)
  if (internal) throw new EnrichError(`${internal.topic} is one of Kafka's own topics. Write to another.`)
  if (deadLetter && policiesOf(deadLetter).includes('compact')) {
    throw new EnrichError(
      `--dead-letter ${job.deadLetter} is compacted, which would lose dead letters. Name another topic.`,
    )
  }
  warnOfTable(table, settingsFile, log)
  for (const written of [output, deadLetter]) if (written) warnOfLoss(written, input, log)

  const partitions = input.partitions.length
  async function ensure(
    topic: string,
    found: TopicDescription | undefined,
    configs: Record<string, string>,
  ): Promise<void> {
    if (!found) {
      if (await store.createTopic(topic, { partitions, configs })) log.info({ topic, partitions }, 'Created the topic')
    } else if (found.partitions.length !== partitions) {
      const count = found.partitions.length
      log.warn(
        { topic, partitions: count, inputPartitions: partitions },
        `The topic has another number of partitions than the input. Input partition P goes to P modulo ${count}: ` +
          "the order is kept, but a key may not be in the partition that a producer's hash would give it",
      )
    }
  }
  const largest = Number(input.configs['max.message.bytes']?.value)
  const limit = (extra: number): Record<string, string> =>
    largest ? { 'max.message.bytes': String(Math.min(largest + extra, INT32_MAX)) } : {}
  const keptMs = retentionOf(input)
  const kept = { 'cleanup.policy': 'delete', 'retention.ms': String(keptMs === Infinity ? -1 : keptMs) }
  await Promise.all([
    ensure(job.output, output, { ...kept, ...(input.configs['max.message.bytes']?.override && limit(0)) }),
    ensure(job.deadLetter, deadLetter, { ...kept, ...limit(HEADROOM_BYTES) }),
  ])
  const written = output ?? (await store.describeTopic(job.output))
  return { needsKey: written !== undefined && policiesOf(written).includes('compact') }
}
