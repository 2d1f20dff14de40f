import kafkajs, { type Producer, type RecordMetadata, type TopicMessages, type Transaction } from 'kafkajs'
import { keepCoordinator, QUICK_RETRY } from './cluster'
import { Session } from './session'
import type { StoreOptions } from '@/prisma-free-state/options'
import type { Message } from '@/prisma-free-state/records'

const STEP_MS = 5000
const TRANSACTION_MS = 10_000

/** Where a record batch was stored. */
export interface Placement {
  topic: string
  partition: number
  offset: number
}

/** One producer's life, transactional or plain. After any error it is closed and another is made. */
export class Pen {
  private readonly session: Session
  private readonly producer: Producer
  private connected = false
  private transaction: Transaction | undefined

  constructor(
    options: StoreOptions,
    private readonly transactionalId: string | null,
  ) {
    this.session = new Session(options)
    keepCoordinator(this.session.kafka)
    this.producer = this.session.kafka.producer({
      ...(transactionalId === null ? { idempotent: true } : { transactionalId, transactionTimeout: TRANSACTION_MS }),
      allowAutoTopicCreation: false,
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
      retry: QUICK_RETRY,
    })
  }

  /** The first call takes the fence, which aborts whatever its last holder left open. Later calls send nothing. */
  begin(): Promise<void> {
    return this.session.run(async () => {
      if (!this.connected) await this.producer.connect()
      this.connected = true
      if (this.transactionalId !== null) this.transaction ??= await this.producer.transaction()
    }, STEP_MS)
  }

  async send(messages: Message[]): Promise<Placement[]> {
    const topics = new Map<string, TopicMessages>()
    for (const { topic, timestamp, ...message } of messages) {
      if (!topics.has(topic)) topics.set(topic, { topic, messages: [] })
      topics.get(topic)!.messages.push({ ...message, timestamp: timestamp?.toString() })
    }
    const sender = this.transactionalId === null ? this.producer : this.transaction!
    // One topic at a time: when one broker fails a batch, kafkajs sends the others their part again, as new records.
    const stored: RecordMetadata[] = []
    for (const batch of topics.values()) {
      stored.push(...(await this.session.run(() => sender.send({ acks: -1, ...batch }), STEP_MS)))
    }
    return stored.map(({ topicName, partition, baseOffset }) => ({
      topic: topicName,
      partition,
      offset: Number(baseOffset),
    }))
  }

  /** Does nothing on a plain producer. */
  async end(outcome: 'commit' | 'abort'): Promise<void> {
    const { transaction } = this
    this.transaction = undefined
    if (transaction) await this.session.run(() => transaction[outcome](), STEP_MS)
  }

  close(): void {
    this.session.close()
  }
}
