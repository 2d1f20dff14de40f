import { setTimeout as sleep } from 'node:timers/promises'
import kafkajs, { type Cluster } from 'kafkajs'
import type { Message } from '@/prisma-free-state/records'
import { connectCluster } from './cluster'
import {
  addPartitions,
  findCoordinator,
  initProducer,
  retryWhileBusy,
  type Coordinator,
  type ProducerIdentity,
} from './coordinator'
import { produceBatch, type TopicPartition } from './produce'
import { RecordBatch } from './record-batch'
import type { Session } from './session'
import { fetchStableOffset, type GroupPartition } from './stable-offset'

const SEQUENCES = 2 ** 31
const PRODUCE_TRIES = 30
const NO_HEADERS = Buffer.alloc(0)

/** The first offset of a batch that was stored. */
export interface BatchOffset extends TopicPartition {
  offset: number
}

export interface ProducerConfig {
  /** With null the producer is only idempotent: a batch counts once it is sent, and `end` does nothing. */
  transactionalId: string | null
  /** The topics that it is known to need. It looks others up when it meets them. */
  topics?: string[]
  /** The broker aborts a transaction that stays open for longer. */
  transactionMs?: number
  /** A call that takes longer closes the session. */
  callMs?: number
  /** Runs before each Produce request, and throws to forbid it. */
  check?(): void
}

/**
 * A producer session is one producer id and epoch, and the store's only way to write. It resends a batch only under the
 * same sequence number, so the broker stores it once. It never fences again by itself: after any error the caller
 * closes it and starts another, because whatever the caller checked under the old fence may no longer hold.
 */
export class ProducerSession {
  private started: { cluster: Cluster; coordinator: Coordinator; identity: ProducerIdentity } | undefined
  private groupCoordinator: Coordinator | undefined
  private inTransaction = false
  private readonly sequences = new Map<string, number>()
  private readonly partitioner = kafkajs.Partitioners.DefaultPartitioner()

  constructor(
    private readonly session: Session,
    private readonly config: ProducerConfig,
  ) {}

  /** The first call takes the fence, which aborts whatever its last holder left open. Later calls do nothing. */
  async start(): Promise<void> {
    const { transactionalId, topics, transactionMs = 10_000 } = this.config
    this.started ??= await this.call(async () => {
      const cluster = await connectCluster(this.session.kafka, topics)
      return { cluster, ...(await initProducer(cluster, transactionalId, transactionMs)) }
    })
  }

  partitionsOf(topic: string): TopicPartition[] {
    const metadata = this.started!.cluster.findTopicPartitionMetadata(topic)
    return metadata.map((_, partition) => ({ topic, partition }))
  }

  /** Sends one batch to each partition, in the order of their first messages. Keys are spread as Java spreads them. */
  async send(messages: Message[]): Promise<BatchOffset[]> {
    const { cluster } = this.started!
    await this.call(() => cluster.addMultipleTargetTopics(messages.map(({ topic }) => topic)))
    const batches = new Map<string, RecordBatch>()
    for (const { topic, key, value, headers = {}, timestamp = Date.now() } of messages) {
      const partitionMetadata = cluster.findTopicPartitionMetadata(topic)
      const partition = this.partitioner({ topic, partitionMetadata, message: { key, value } })
      const id = `${topic}:${partition}`
      if (!batches.has(id)) batches.set(id, new RecordBatch(topic, partition))
      batches.get(id)!.add({
        timestamp,
        key: Buffer.from(key),
        value: typeof value === 'string' ? Buffer.from(value) : value,
        headerCount: 0,
        headers: NO_HEADERS,
        addedHeaders: Object.entries(headers),
      })
    }
    await this.addPartitions([...batches.values()])
    const offsets: BatchOffset[] = []
    for (const batch of batches.values()) offsets.push(await this.sendBatch(batch))
    return offsets
  }

  /** A transaction has to name a partition before it sends a batch there. */
  async addPartitions(added: TopicPartition[]): Promise<void> {
    const { coordinator, identity } = this.started!
    if (identity.transactionalId === null || added.length === 0) return
    const topics = [...new Set(added.map(({ topic }) => topic))].map((topic) => ({
      topic,
      partitions: [...new Set(added.filter((each) => each.topic === topic).map(({ partition }) => partition))],
    }))
    await this.call(() => addPartitions(coordinator, identity, topics))
    this.inTransaction = true
  }

  sendBatch(batch: RecordBatch): Promise<BatchOffset> {
    const { cluster, identity } = this.started!
    const { topic, partition } = batch
    const sequence = this.sequences.get(`${topic}:${partition}`) ?? 0
    this.sequences.set(`${topic}:${partition}`, (sequence + batch.count) % SEQUENCES)
    const bytes = batch.encode(identity, sequence)
    return this.call(async () => {
      for (let tries = 1; ; tries++) {
        try {
          const leader = await this.leaderOf(batch)
          const offset = await produceBatch(leader, { ...identity, topic, partition }, bytes, this.config.check)
          return { topic, partition, offset }
        } catch (error) {
          if (!(error as { retriable?: boolean }).retriable || tries === PRODUCE_TRIES) throw error
          await sleep(Math.min(5 * tries, 50))
          await cluster.refreshMetadata()
        }
      }
    })
  }

  /** Makes the transaction move a group's offset. */
  async sendOffset({ groupId, topic, partition }: GroupPartition, offset: number): Promise<void> {
    const { coordinator, identity } = this.started!
    await this.call(() => coordinator.addOffsetsToTxn({ ...identity, groupId }))
    this.inTransaction = true
    const topics = [{ topic, partitions: [{ partition, offset: String(offset) }] }]
    await this.call(async () => (await this.coordinatorOf(groupId)).txnOffsetCommit({ ...identity, groupId, topics }))
  }

  async end(outcome: 'commit' | 'abort'): Promise<void> {
    if (!this.inTransaction) return
    const { coordinator, identity } = this.started!
    this.inTransaction = false
    await this.call(() => coordinator.endTxn({ ...identity, transactionResult: outcome === 'commit' }))
  }

  /** The group may apply the last holder's commit a moment after the fence is taken, so this waits for that. */
  async committedOffset(of: GroupPartition): Promise<number | undefined> {
    const offset = await this.call(async () => fetchStableOffset(await this.coordinatorOf(of.groupId), of))
    return offset < 0 ? undefined : offset
  }

  /** The largest batch that the partition's leader takes. */
  maxBatchBytes(to: TopicPartition): Promise<number> {
    return this.call(async () => {
      const configNames = ['max.message.bytes', 'segment.bytes']
      const asked = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name: to.topic, configNames }]
      const { resources } = await (await this.leaderOf(to)).describeConfigs({ resources: asked })
      const limits = resources[0]!.configEntries.map(({ configValue }) => Number(configValue))
      return Math.min(...limits.filter((bytes) => bytes > 0))
    })
  }

  close(): void {
    this.session.close()
  }

  private leaderOf({ topic, partition }: TopicPartition): Promise<Coordinator> {
    const { cluster } = this.started!
    const [nodeId = '-1'] = Object.keys(cluster.findLeaderForPartitions(topic, [partition]))
    if (nodeId !== '-1') return cluster.findBroker({ nodeId }) as Promise<Coordinator>
    throw Object.assign(new Error(`partition ${partition} of ${topic} has no leader`), { retriable: true })
  }

  /** A session serves one group at most. */
  private async coordinatorOf(groupId: string): Promise<Coordinator> {
    return (this.groupCoordinator ??= await findCoordinator(this.started!.cluster, 'group', groupId))
  }

  private call<Result>(ask: () => Promise<Result>): Promise<Result> {
    return this.session.run(() => retryWhileBusy(ask), this.config.callMs ?? 5000)
  }
}
