import { retryWhileSettling, withSession } from '@/prisma-free-state/admin/with-session'
import type { TopicPartition } from '@/prisma-free-state/kafkajs/produce'
import { ProducerSession } from '@/prisma-free-state/kafkajs/producer-session'
import { RecordBatch, type BatchRecord } from '@/prisma-free-state/kafkajs/record-batch'
import type { StoreOptions } from '@/prisma-free-state/options'
import { BATCH_BYTES } from './queue'
import type { NewRecord } from './types'

const toBatchRecord = ({ headers, ...record }: NewRecord): BatchRecord => ({
  ...record,
  headerCount: 0,
  headers: Buffer.alloc(0),
  addedHeaders: headers.map(({ name, value }) => [name, value]),
})

export async function appendRecords(
  options: StoreOptions,
  { topic, partition }: TopicPartition,
  records: NewRecord[],
  signal: AbortSignal,
): Promise<void> {
  const batches: RecordBatch[] = []
  for (const record of records.map(toBatchRecord)) {
    if (batches.at(-1)?.add(record, BATCH_BYTES)) continue
    batches.push(new RecordBatch(topic, partition))
    batches.at(-1)!.add(record)
  }
  if (batches.length === 0) return
  await withSession(options, signal, `Kafka did not take the records for ${topic}`, async (session) => {
    const producer = new ProducerSession(session, { transactionalId: null, topics: [topic] })
    await retryWhileSettling(session, signal, () => producer.start())
    for (const batch of batches) await producer.sendBatch(batch)
  })
}
